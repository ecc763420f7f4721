"""The `generate` command."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import robustsql
from robustsql import RobustSQLError
from robustsql.data.generate import batches


def baskets(**options):
    return robustsql.generate("baskets", **options).table("baskets")


def test_baskets_have_the_asked_number_items_and_poisson_lengths():
    lines = baskets(baskets=20_000, items=500, mean_length=8)
    lengths = lines.groupby("basket_id").size()
    assert list(lengths.index) == list(range(1, 20_001))
    assert lines.item_id.between(1, 500).all()
    assert not lines.duplicated().any()
    shares = lengths.value_counts(normalize=True)
    assert np.allclose(shares, stats.poisson.pmf(shares.index - 1, 7), atol=0.01)


def test_the_heaviest_patterns_are_bought_together_far_beyond_chance():
    run = robustsql.generate("baskets", baskets=5_000, items=500, patterns=100)
    holders = run.table("baskets").groupby("item_id").basket_id.agg(set)
    patterns = run.table("patterns").nlargest(10, "weight")
    pairs = [items[:2] for items in patterns["items"] if len(items) > 1]
    lifts = [
        len(holders[x] & holders[y]) * 5_000 / len(holders[x]) / len(holders[y]) for x, y in pairs
    ]
    assert min(lifts) > 2


def test_skews_give_long_baskets_and_popular_items_at_about_the_same_mean():
    even, skewed = baskets(), baskets(length_skew=1, item_skew=1)
    for column in ("basket_id", "item_id"):
        assert skewed[column].value_counts().max() > 4 * even[column].value_counts().max()
    assert len(skewed) == pytest.approx(len(even), rel=0.1)


def test_ratings_have_a_long_tail_and_taste_groups():
    run = robustsql.generate("ratings", users=600, items=400, mean_length=50, groups=4)
    ratings, users = run.table("ratings"), run.table("users").set_index("user_id")
    assert list(ratings.groupby("user_id").size()) == list(users.ratings)
    assert len(ratings) == pytest.approx(600 * 50, rel=0.1)
    assert not ratings.duplicated(["user_id", "item_id"]).any()
    assert set(ratings.rating) == {1, 2, 3, 4, 5}
    assert ratings.item_id.value_counts().head(80).sum() > len(ratings) / 2

    matrix = ratings.pivot_table(index="item_id", columns="user_id", values="rating")
    similarity = matrix.corr(min_periods=10).to_numpy()
    group = users.taste_group.to_numpy()
    same = group[:, None] == group
    assert np.nanmean(similarity[same]) > np.nanmean(similarity[~same]) + 0.2


@pytest.mark.parametrize(("kind", "size"), [("baskets", "baskets"), ("ratings", "users")])
def test_only_the_seed_changes_the_file(kind, size, monkeypatch):
    def written(name, **options):
        robustsql.generate(kind, out=name, items=60, **{size: 300}, **options)
        return Path(name).read_bytes()

    first = written("first.csv", threads=1)
    monkeypatch.setattr(batches, "ROWS_PER_BATCH", 700)
    assert written("batched.csv", threads=2) == first
    assert written("other.csv", seed=1) != first


@pytest.mark.parametrize(
    ("kind", "options", "rows"),
    [
        ("baskets", {"baskets": 7, "items": 1}, 7),
        ("baskets", {"baskets": 7, "mean_length": 1, "pattern_length": 1, "item_skew": 2}, 7),
        ("ratings", {"users": 7, "items": 1}, 7),
        ("ratings", {"users": 7, "items": 9, "mean_length": 9, "length_skew": 0}, 63),
    ],
)
def test_extreme_shapes(kind, options, rows):
    assert len(robustsql.generate(kind, **options).table(kind).drop_duplicates()) == rows


@pytest.mark.parametrize(
    ("kind", "options", "message"),
    [
        ("basket", {}, "Did you mean 'baskets'"),
        ("baskets", {"users": 5}, "`users` does not apply"),
        ("ratings", {"patterns": 5}, "`patterns` does not apply"),
        ("ratings", {"items": 5, "mean_length": 6}, "Raise `items`"),
        ("ratings", {"groups": 10**6}, "`groups` times `items`"),
    ],
)
def test_refusals(kind, options, message):
    with pytest.raises(RobustSQLError, match=message):
        robustsql.generate(kind, **options)


def test_the_command_line_writes_a_file_once(cli):
    words = ("generate", "baskets", "--baskets", 50, "--out", "baskets.parquet")
    assert cli(*words).exit_code == 0
    assert pd.read_parquet("baskets.parquet").basket_id.nunique() == 50
    assert "--replace" in cli(*words).stderr
