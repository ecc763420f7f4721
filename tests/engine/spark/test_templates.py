"""Each template gives the same rows on Spark as on DuckDB, from the same input tables.

A whole run takes a job for every step. Here DuckDB makes the run, and Spark repeats only the first
step of each template, which covers many more options in the same time.
"""

import random
import re
import shutil
from dataclasses import replace

import pandas as pd
import pytest

import robustsql
from robustsql.auditing.attacks.registry import ATTACKS
from robustsql.defending.defences.registry import DEFENCES
from robustsql.engine import Executor
from robustsql.engine.folders import Folder
from robustsql.engine.spark.executor import SparkExecutor
from robustsql.recommending import MODELS
from tests.data import ratings
from tests.engine.spark.comparing import assert_same_rows
from tests.mining import oracle as baskets

DUCKDB_ONLY = re.compile(
    r"engine/|workspace/|data/reading/(databases|rows/parquet)"
    # These read row ids or words, which each engine has its own of. Whole runs test Spark's.
    r"|mining/itemsets/bitmaps/(pair_bitmaps|item_bitmaps|head_baskets)"
    r"|data/reading/baskets/(numbered_baskets|faulty_lines)"
)
# Their rows hold hashes, or lists or numbers in no set order, so only the rows are counted.
UNORDERED = re.compile(
    r"reading/\w+/totals|bitmaps/basket_ranks|cover/(watched_itemsets|first_prices)|/denominators"
    r"|evidence/first_rows|bitmaps/(frequent_ranks|long_baskets)|touched/item_bitmaps|clean_baskets"
)
TABLE_NAME = re.compile(r'(?:"[^"]+"\.)+"([^"]+)"')

checked = set()


def signed(sql, table):
    """A query for the table's rows, in types that Spark has."""
    described = sql.session.connection.execute(f"describe {table}").fetchall()
    columns = [
        f'cast("{name}" as {kind.replace("UINTEGER", "BIGINT")}) as "{name}"'
        for name, kind, *_ in described
    ]
    return f"select {', '.join(columns)} from {table}"


@pytest.fixture(autouse=True)
def repeated_on_spark(spark, monkeypatch, tmp_path):
    render = Executor._render

    def render_and_check(sql, template, params, home=None):
        if not (template in checked or DUCKDB_ONLY.match(template)):
            check(sql, template, render(sql, template, params))
        return render(sql, template, params, home)

    def check(sql, template, select):
        wanted = sql.session.connection.execute(select).fetchall()
        if not wanted:
            return
        checked.add(template)
        twin = SparkExecutor(sql.session, "twin", False, spark, Folder.named(tmp_path), "twin")
        for table in TABLE_NAME.finditer(select):
            rows = sql.session.arrow(template, signed(sql, table[0]))
            copy = twin.register(table[1], spark.createDataFrame(rows))
            select = select.replace(table[0], str(copy))
        found = twin._fetch(template, select)
        twin.drop_views()
        if UNORDERED.search(template):
            assert len(found) == len(wanted), template
        else:
            assert_same_rows(wanted, found, template)

    monkeypatch.setattr(Executor, "_render", render_and_check)
    words = replace(Executor.abilities, word_bits=SparkExecutor.abilities.word_bits)
    monkeypatch.setattr(Executor, "abilities", words)
    before = len(checked)
    yield
    assert len(checked) > before, "Earlier cases have reached all of this one's templates."


@pytest.fixture(scope="module")
def rated(tmp_path_factory):
    """Ratings with times, repeats and gaps, and a group of fakes who push item 3."""
    folder = tmp_path_factory.mktemp("rated")
    rows = ratings.frame(ratings.random_ratings(1, users=80, items=40, density=0.4))
    run = robustsql.inject(rows, target=3, attack_size="20%", filler_size="30%", db=folder / "db")
    run.table("labels").to_parquet(folder / "labels.parquet")
    rows = run.table("ratings").assign(timestamp=lambda each: each.index % 97)
    untidy = [rows[:5], rows[5:9].assign(timestamp=100), rows[9:11].assign(rating=None)]
    pd.concat([rows, *untidy]).astype({"rating": float}).to_parquet(folder / "all.parquet")
    return folder / "all.parquet"


@pytest.fixture
def bought():
    lines = baskets.frame(baskets.random_baskets(random.Random(3), list("abcdefghi"), 120))
    lines = lines.assign(shop=lines.basket_id % 2, name=lines.item_id.str.upper())
    lines = lines.assign(category=lines.item_id.map(lambda item: "x|y" if item < "e" else "z"))
    pd.concat([lines, lines[:3], lines[3:5].assign(item_id=None)]).to_parquet("lines.parquet")
    return "lines.parquet"


THRESHOLDS = {"min_support": "20%", "min_confidence": "60%"}
SMALL_MODELS = {"min_support": "15%", "segments": 3, "segment_neighbors": 2, "iterations": 2}
SMALL_AUDIT = {
    "targets": 2,
    "test_users": 8,
    "filler_size": "30%",
    "attack_size": "20%",
    "search_budget": 2,
}


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("mine", {**THRESHOLDS, "kind": "closed", "max_p_value": 1, "non_redundant": True}),
        ("mine", {**THRESHOLDS, "group_by": "shop", "in_consequent": "a", "ignore": "b"}),
        ("mine", {**THRESHOLDS, "keep_all": True}),
        ("mine", {"top_k": 3, "by_category": True, "category_col": "category"}),
        ("hide", {**THRESHOLDS, "hide": "a", "hide_itemset": "b, c", "min_lift": 1}),
        ("hide", {**THRESHOLDS, "hide": "a", "hide_itemset": "b, c", "method": "cover"}),
        ("hide", {"min_count": 9, "min_confidence": 0.1, "hide": "a", "method": "dcbs"}),
        ("hide", {"min_count": 9, "min_confidence": 0.1, "hide": "a", "method": "dcds"}),
        ("recommend", {"min_support": "20%", "cart": "a"}),
    ],
)
def test_on_baskets(bought, command, options):
    getattr(robustsql, command)(bought, **options)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("hide", {"hide": 3, "min_support": "10%", "min_confidence": "40%"}),
        *(("recommend", {"model": model, **SMALL_MODELS}) for model in MODELS if model != "rules"),
        ("evaluate", {"model": list(MODELS), "folds": 2, "top": 3, **SMALL_MODELS}),
        ("evaluate", {"model": "knn", "folds": 3, "split": "ratings"}),
        ("evaluate", {"model": "popular", "split": "time"}),
        ("audit", {"model": "knn", "attack": list(ATTACKS), "noise": 0.5, **SMALL_AUDIT}),
        (
            "audit",
            {"model": "popular", "attack": "random", "filler_rating": "taste", **SMALL_AUDIT},
        ),
        ("audit", {"model": "rules", "defence": list(DEFENCES), "refit": True, **SMALL_AUDIT}),
        ("exposure", {"model": "knn", "attack": "segment", "targets": 1, "test_users": 8}),
        ("detect", {}),
        ("detect", {"labels": "labels.parquet"}),
    ],
)
def test_on_ratings(rated, command, options):
    shutil.copy(rated.with_name("labels.parquet"), ".")
    getattr(robustsql, command)(rated, **options)
