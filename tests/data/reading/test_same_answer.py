"""Ratings give the same answer however they are stored, ordered or split among threads."""

import duckdb
import pytest
from pandas.testing import assert_frame_equal

import robustsql
from tests.data.ratings import frame, random_ratings

MODELS = ["rules", "knn"]
AUDIT = {
    "attack": "average",
    "model": MODELS,
    "targets": 2,
    "test_users": 5,
    "top": 3,
    "attack_size": [0.2],
}


def stored_forms(ratings, seed):
    """Each is in another order. The text files hold as text the ids that are integers elsewhere."""
    csv, headless, parquet, database = (
        ratings.sample(frac=1, random_state=seed + step) for step in range(4)
    )
    csv.to_csv("ratings.csv", sep=";", decimal=",", index=False)
    headless.assign(time=10**9).to_csv("ratings.tsv", sep="\t", header=False, index=False)
    parquet.to_parquet("ratings.parquet", index=False)
    with duckdb.connect("ratings.duckdb") as connection:
        connection.from_df(database).create("ratings")
    return ["ratings.csv", "ratings.tsv", "ratings.parquet", "ratings.duckdb"]


def answers(source, model, threads):
    lists = robustsql.recommend(source, model=model, min_support=0.2, threads=threads)
    audit = robustsql.audit(source, min_support=0.2, threads=threads, **AUDIT)
    tables = [lists.table("recommendations")]
    tables += map(audit.table, ("test_users", "attack_profiles", "hits", "results"))
    texts = (table.astype(str) for table in tables)
    return [each.sort_values(list(each.columns), ignore_index=True) for each in texts]


@pytest.mark.parametrize(("seed", "model"), list(enumerate(MODELS)))
def test_format_row_order_and_threads_never_change_lists_or_audits(seed, model):
    ratings = frame(random_ratings(seed, scale=(0.5, 1.5, 2, 3.5, 5)))
    expected = answers(ratings, model, threads=1)
    assert all(map(len, expected))
    for at, source in enumerate(stored_forms(ratings, seed)):
        for found, wanted in zip(answers(source, model, 1 + at % 2), expected, strict=True):
            assert_frame_equal(found, wanted, obj=source)
