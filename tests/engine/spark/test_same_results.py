"""Whole runs on the cluster give every table that DuckDB gives."""

from pathlib import Path

import duckdb

import robustsql
from robustsql.recommending import MODELS
from tests.engine.spark.comparing import assert_same_rows, assert_same_runs, on_both_engines

# Few levels and iterations, since each is several jobs. The lattice is tested on Groceries.
SMALL_MODELS = {"min_support": "15%", "max_length": 2, "segments": 4, "iterations": 2}


def test_hide_on_groceries(groceries, on_spark):
    options = {"hide": "whole milk", "min_support": "2%", "min_confidence": "30%", "after": "none"}
    wanted = robustsql.hide(groceries, out="safe.parquet", **options)
    Path("safe.parquet").rename("wanted.parquet")
    run = robustsql.hide(groceries, out="safe.parquet", **options, **on_spark)

    assert_same_runs(wanted, run)
    assert len(run.table("edits")) > 0
    files = [duckdb.read_parquet(each) for each in ("wanted.parquet", "safe.parquet/*.parquet")]
    assert files[1].columns == ["OrderNo", "Item"]
    assert_same_rows(*(each.fetchall() for each in files), "the output")


def test_recommend_on_movielens(movielens, on_spark):
    run = on_both_engines("recommend", movielens, on_spark, model="knn")

    assert run.table("recommendations").user_id.nunique() == 120


def test_evaluate_on_movielens(movielens, on_spark):
    options = {"model": list(MODELS), "folds": 2, **SMALL_MODELS}
    run = on_both_engines("evaluate", movielens, on_spark, **options)

    assert run.table("accuracy").coverage.min() > 0


def test_audit_on_movielens(movielens, on_spark):
    options = {"targets": 2, "test_users": 10, "attack_size": "15%", "filler_size": "30%"}
    options["attack"] = "average"
    run = on_both_engines(
        "audit", movielens, on_spark, model=list(MODELS), **options, **SMALL_MODELS
    )

    assert len(run.table("attack_profiles")) > 1000
    assert run.table("hits").is_hit.any()


def test_exposure_on_movielens(movielens, on_spark):
    run = on_both_engines("exposure", movielens, on_spark, search=False, min_support="15%")

    assert run.table("exposure").safe_below.max() > 0


def test_detect_on_movielens_with_fakes(movielens, on_spark):
    robustsql.inject(
        movielens, targets=1, attack_size="15%", filler_size="20%", out="fakes.parquet"
    )

    run = on_both_engines("detect", "fakes.parquet", on_spark)

    assert run.table("suspects").is_flagged.any()
