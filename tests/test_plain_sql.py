"""Each query of docs/plain-sql.md gives the same rows as the fast kernels."""

import random

import duckdb
import pytest

import robustsql
from tests.data import ratings
from tests.mining import oracle
from tests.test_docs import ROOT, blocks

SETUP, APRIORI, RULES, KNN, SANITIZING = blocks(ROOT / "docs/plain-sql.md", "sql")
THRESHOLDS = {"min_count": 4, "min_confidence": 0.6}


@pytest.fixture(params=range(3))
def lines(request):
    draw = random.Random(request.param)
    baskets = [{item for item in "abcdefg" if draw.random() < 0.7} | {"h"} for _ in range(40)]
    return oracle.frame(baskets)


@pytest.fixture
def plain(lines):
    with duckdb.connect() as connection:
        connection.from_df(lines).create("lines")
        yield connection.execute(SETUP)


def test_apriori_and_rules(plain, lines, kernel):
    plain.execute(APRIORI + RULES)

    def rules_in(table):
        rows = plain.sql(f"select antecedent, consequent, count from {table}").fetchall()
        return {(tuple(left), tuple(right)): count for left, right, count in rows}

    run = robustsql.mine(lines, **THRESHOLDS)
    pruned = robustsql.mine(lines, non_redundant=True, **THRESHOLDS)
    itemsets = plain.sql("from itemsets").fetchall()
    assert {tuple(items): count for items, count in itemsets} == oracle.found_itemsets(run)
    assert rules_in("rules") == oracle.found_rules(run) != oracle.found_rules(pruned)
    assert rules_in("non_redundant_rules") == oracle.found_rules(pruned)


@pytest.mark.parametrize("seed", range(2))
def test_pearson_knn(seed):
    rated = ratings.frame(ratings.random_ratings(seed, users=120, items=20, density=0.6))
    with duckdb.connect() as plain:
        plain.from_df(rated).create("ratings")
        rows = plain.execute(KNN).sql("from predictions").fetchall()

    run = robustsql.recommend(rated, model="knn", paper=True, top=20, explain=False)

    scores = run.table("recommendations").set_index(["user_id", "item_id"]).score.to_dict()
    assert len(scores) > 500
    assert {(user, item): score for user, item, score in rows} == pytest.approx(scores)


def test_sanitizing(plain, lines):
    while plain.execute(SANITIZING).fetchone() != (0,):
        pass

    run = robustsql.hide(lines, hide="c", method="dcds", **THRESHOLDS)

    left = set(plain.sql("from lines").fetchall())
    assert len(left) < len(lines)
    assert left == set(run.table("sanitized")[["basket_id", "item_id"]].itertuples(index=False))
