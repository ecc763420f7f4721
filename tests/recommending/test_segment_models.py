"""k-means and PLSA, against dense NumPy versions that start from the same draws."""

import random

import duckdb
import numpy as np
import pandas as pd
import pytest

from robustsql.data.ratings import Scale
from robustsql.engine import Executor
from robustsql.recommending import MODELS, Ids, ModelOptions, Training
from robustsql.workspace.connect import open_workspace
from tests.data.ratings import random_ratings
from tests.engine.test_random import expression
from tests.recommending.oracle import items_of, mean, similarity, weighted_deviation
from tests.recommending.test_recommender_contract import STARS, Bench

SEGMENTS = 5
CASES = [
    (1, (1, 2, 3, 4, 5), STARS, {}),
    (2, (-2.1, -1.4, -0.7, 0, 0.7), Scale(10, -21, 7, 7), {"shrinkage": 2, "significance": 5}),
    (3, (10**9, 10**9 + 1, 10**9 + 2), Scale(1, 10**9, 10**9 + 2, 1), {"min_membership": 0.5}),
]


@pytest.fixture
def bench(tmp_path):
    with open_workspace(tmp_path / "work.duckdb", to_write=True, threads=1) as workspace:
        yield Bench(Executor(workspace.session))


def draws(below, purpose, keys, *more_keys):
    draw = expression(f'integer_below({below}, 0, "{purpose}", {["key", *more_keys]})')
    with duckdb.connect() as connection:
        drawn = connection.sql(f"select {draw} from unnest({list(keys)}) as keys (key)")
        return np.array(drawn.fetchall())[:, 0]


def matrix(training):
    """Users by items, with NaN for no rating."""
    return pd.DataFrame(training).T[items_of(training)].to_numpy(dtype=float)


def kmeans(training, scale, iterations, **_):
    """Whether each user is in each segment, and each iteration's objective."""
    ratings = matrix(training) - scale.lowest / scale.unit
    centered = np.nan_to_num(ratings - np.nanmean(ratings, axis=1, keepdims=True))
    directions = centered / np.linalg.norm(centered, axis=1, keepdims=True)
    members = np.eye(SEGMENTS)[draws(SEGMENTS, "first segment", training)]
    objectives = []
    for _ in range(iterations):
        sums = members.T @ directions
        cosines = directions @ sums.T / np.maximum(np.linalg.norm(sums, axis=1), 1e-12)
        objectives.append(cosines.max(axis=1).mean())
        earlier, members = members, np.eye(SEGMENTS)[cosines.argmax(axis=1)]
        if (earlier == members).all():
            break
    return members > 0, objectives


def plsa(training, scale, iterations, min_membership=2, **_):
    """The same, by the equations of the paper's section 3.2.3."""
    weights = np.nan_to_num(matrix(training) * scale.unit - scale.lowest + scale.step)
    by_user, by_item = (
        np.column_stack([1 + draws(2**28, "first mass", keys, z + 1) for z in range(SEGMENTS)])
        for keys in (training, [-item for item in items_of(training)])
    )
    objectives = []
    for _ in range(iterations):
        factor = by_user.sum(axis=0) / by_user.sum()
        user, item = by_user / by_user.sum(axis=0), by_item / by_item.sum(axis=0)
        joint = np.einsum("z,uz,iz->uiz", factor, user, item)
        objectives.append(np.average(np.log(joint.sum(axis=2)), weights=weights))
        explained = weights[..., None] * joint / joint.sum(axis=2, keepdims=True)
        by_user, by_item = explained.sum(axis=1), explained.sum(axis=0)
    user = by_user / by_user.sum(axis=0)
    is_best = user == user.max(axis=1, keepdims=True)
    return (user > min_membership / len(training)) | is_best, objectives


def predictions(training, members, profile, scale, shrinkage=30, significance=100, **_):
    ratings = matrix(training) - scale.lowest / scale.unit
    deviations = ratings - np.nanmean(ratings, axis=1, keepdims=True)
    segments = {
        segment: {
            item: np.nansum(column) / (raters + shrinkage)
            for item, column in zip(items_of(training), deviations[is_member].T, strict=True)
            if (raters := np.isfinite(column).sum())
        }
        for segment, is_member in enumerate(members.T)
    }
    grain = 2**14 * scale.unit / (scale.highest - scale.lowest)
    similarities = {
        segment: similarity(profile, {k: round(v * grain) for k, v in each.items()}, significance)
        for segment, each in segments.items()
    }
    scores = {}
    for item in set(items_of(training)) - profile.keys():
        rated = {segment: each[item] for segment, each in segments.items() if item in each}
        if (deviation := weighted_deviation(similarities, rated, 2, 0.01)) is not None:
            scores[item] = mean(profile) + deviation
    return scores


@pytest.mark.parametrize(
    ("model", "oracle", "objective"),
    [("kmeans", kmeans, "mean_cosine"), ("plsa", plsa, "log_likelihood")],
)
@pytest.mark.parametrize(("seed", "values", "scale", "options"), CASES)
def test_the_fit_and_its_scores_equal_the_oracle(
    bench, model, oracle, objective, seed, values, scale, options
):
    training = random_ratings(seed, users=60, items=25, scale=values)
    asked = random_ratings(seed + 10, users=8, items=25, scale=values)
    options = {"segments": SEGMENTS, "segment_neighbors": 2, "iterations": 12, **options}
    fitted = bench.fit(model, {0: training}, scale, **options)
    members, objectives = oracle(training, scale, **options)

    logged = bench.read(f"{model}_iterations").sort_values("iteration")[objective]
    assert list(logged) == pytest.approx(objectives, abs=2e-6)
    found = bench.read(fitted.members)[["user_key", "segment"]].to_numpy()
    assert sorted(found.tolist()) == (np.argwhere(members) + 1).tolist()
    expected = {
        (0, user, item): score
        for user, profile in asked.items()
        for item, score in predictions(training, members, profile, scale, **options).items()
    }
    assert len(expected) > 20
    scores = bench.scores(fitted.score(bench.profiles({0: asked}, scale.unit)))
    assert scores == pytest.approx(expected, abs=1e-9, rel=1e-14)


def test_the_likelihood_never_falls_even_after_it_has_settled(bench):
    bench.fit("plsa", {0: random_ratings(1), 1: random_ratings(2)}, segments=2, iterations=150)
    for _, log in bench.read("plsa_iterations").sort_values("iteration").groupby("scenario"):
        assert log.log_likelihood.is_monotonic_increasing
        assert log.log_likelihood.iloc[-1] > log.log_likelihood.iloc[0]
    for table in ("user_probabilities", "item_probabilities"):
        assert np.allclose(bench.read(table).groupby(["scenario", "segment"]).probability.sum(), 1)


def test_kmeans_separates_opposite_tastes_and_leaves_out_flat_profiles(bench):
    training = random_ratings(1, users=60, items=40) | {99: {1: 3, 2: 3}}
    members = bench.read(bench.fit("kmeans", {0: training}, segments=2).members)
    assert set(members.user_key) == set(range(1, 61))
    assert len(set(zip(members.user_key % 3 == 0, members.segment, strict=True))) == 2
    assert members.segment.nunique() == 2


@pytest.mark.parametrize("model", ["kmeans", "plsa"])
def test_threads_and_row_order_change_no_bit(tmp_path, model):
    # Enough rows that several threads share the scans.
    ratings = random_ratings(1, users=1500, items=100)
    rows = [(0, user, *pair) for user, profile in ratings.items() for pair in profile.items()]
    shuffled = random.Random(0).sample(rows, len(rows))
    tables = []
    for threads, given in ((1, rows), (4, shuffled)):
        with open_workspace(tmp_path / f"{threads}.duckdb", to_write=True, threads=threads) as sql:
            bench = Bench(Executor(sql.session))
            table = bench.table(given, ["scenario", "user_key", "item_key", "points"])
            fitted = MODELS[model](bench.sql, Training(table, STARS), ModelOptions(iterations=4))
            both = (fitted.members, fitted.profiles)
            tables.append([sorted(bench.read(each).to_numpy().tolist()) for each in both])
    assert tables[0] == tables[1]


@pytest.mark.parametrize("model", ["kmeans", "plsa"])
def test_reasons_name_the_segments_and_add_up_to_the_score(bench, model):
    fitted = bench.fit(model, {0: random_ratings(1, users=60)}, segments=SEGMENTS)
    profile = random_ratings(1)[1]
    profiles = bench.profiles({0: {1: profile}})
    (key, score), *_ = bench.scores(fitted.score(profiles)).items()
    reasons = bench.read(fitted.explain(profiles, bench.wanted([key]), Ids(None, None)))
    assert all(row.reason.startswith(f"segment {row.segment} ") for row in reasons.itertuples())
    deviation = np.average(reasons.deviation, weights=reasons.similarity)
    assert mean(profile) + deviation == pytest.approx(score)


@pytest.mark.parametrize("model", ["kmeans", "plsa"])
@pytest.mark.parametrize("segments", [1, 30])
def test_data_with_no_variation_gives_no_prediction(bench, model, segments):
    training = {0: {1: {1: 3, 2: 3}, 2: {1: 3, 2: 3, 3: 3}}}
    fitted = bench.fit(model, training, STARS, segments=segments, iterations=2)
    assert bench.scores(fitted.score(bench.profiles(training))) == {}
