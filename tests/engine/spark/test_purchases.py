"""The models of purchases give the same tables on Spark."""

import pytest

from tests.engine.spark.comparing import on_both_engines
from tests.recommending.test_purchases import lines_of, random_baskets


@pytest.mark.parametrize("model", ["slim", "rules"])
def test_carts_are_served_alike(model, on_spark):
    lines_of(random_baskets(1, count=40, items=12)).to_parquet("lines.parquet")
    lines_of({1: {2, 5}, 2: {3, 777}}).to_parquet("carts.parquet")
    options = {"model": model, "carts": "carts.parquet", "neighbors": 3, "rules_per_antecedent": 3}

    run = on_both_engines("recommend", "lines.parquet", on_spark, **options)

    assert set(run.table("recommendations").user_id) == {1, 2}
