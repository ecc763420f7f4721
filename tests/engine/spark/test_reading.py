"""What the values say of a source is the same on Spark."""

import pandas as pd

from tests.engine.spark.comparing import on_both_engines

ROWS = [
    (1, "200", 2, "12/13/2010 8:26"),
    (1, "jam", 0, "12/13/2010 8:26"),
    (1, "tea", 1, "12/13/2010 8:26"),
    (2, "200", -1, "12/1/2010 1:05 PM"),
    (2, "tea", 1, "12/1/2010 1:05 PM"),
    (3, "jam", 1, "12/2/2010"),
]


def test_quantities_times_and_names(on_spark):
    frame = pd.DataFrame(ROWS, columns=["order", "item", "quantity", "date"])
    frame.assign(title=frame["item"] + "!").to_parquet("lines.parquet")
    options = {"model": "popular", "cart": "200.0", "time_col": "date", "name_col": "title"}

    run = on_both_engines("recommend", "lines.parquet", on_spark, **options)

    assert list(run.table("dropped_rows").reason) == ["with a quantity of 0"]


def test_joined_lists(on_spark):
    pd.DataFrame({"order": [1, 2, 3], "product": ["a, b", "b, a, c", "c"]}).to_parquet("a.parquet")

    run = on_both_engines("mine", "a.parquet", on_spark, min_count=2)

    assert len(run.table("itemsets")) == 4
