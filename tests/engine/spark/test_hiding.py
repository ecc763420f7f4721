"""Thinning makes the same edits on Spark, under every kind of reading."""

import random
from pathlib import Path

import pandas as pd

import robustsql
from tests.engine.spark.comparing import assert_same_runs
from tests.hiding.recipient import random_shop


def test_thinning_with_other_readings_and_an_earlier_release(on_spark):
    shop = random_shop(random.Random(0), 60).assign(till=1, store="N")
    shop["sku"] = shop.sku.str.strip().str.lower().mask(shop.index == 0, "A")
    shop["description"] = "the " + shop.sku.str.lower()
    shop[shop["at"] < 40].to_parquet("first.parquet")
    shop.to_parquet("shop.parquet")
    options = {
        "basket_col": ["order_id", "till"],
        "hide": "a",
        "min_count": 4,
        "min_confidence": 0.3,
        "max_length": 3,
    }
    robustsql.hide("first.parquet", out="release.parquet", **options)
    options |= {"after": "release.parquet", "keep_col": "at"}

    wanted = robustsql.hide("shop.parquet", out="found.parquet", **options)
    Path("found.parquet").rename("wanted.parquet")
    found = robustsql.hide("shop.parquet", out="found.parquet", **options, **on_spark)

    assert len(wanted.table("edits"))
    assert_same_runs(wanted, found)
    files = [pd.read_parquet(each) for each in ("wanted.parquet", "found.parquet")]
    assert sorted(files[0].to_numpy().tolist()) == sorted(files[1].to_numpy().tolist())


def test_thinning_by_name_customer_and_group(on_spark):
    shop = random_shop(random.Random(1), 40).assign(store="N")
    shop["sku"] = shop.sku.str.strip().str.lower()
    shop["description"] = "the " + shop.sku
    shop.to_parquet("shop.parquet")
    options = {"hide": "a", "both_sides": True, "min_count": 3, "min_confidence": 0.3}
    options |= {"keep_col": "description", "also_by": "customer", "group_by": "store"}
    options |= {"max_length": 2}

    wanted = robustsql.hide("shop.parquet", **options)

    assert len(wanted.table("edits"))
    assert_same_runs(wanted, robustsql.hide("shop.parquet", **options, **on_spark))
