"""The templates of `audit` that only the search, purchases and the newer designs reach."""

import pandas as pd

from tests.data.ratings import frame, random_ratings
from tests.engine.spark.comparing import on_both_engines

RATINGS = frame(random_ratings(2, users=30, items=10))
SMALL = {"targets": 1, "test_users": 5, "attack_size": 0.2, "top": 2}


def test_a_tailored_attack_and_copied_profiles(on_spark):
    RATINGS.to_parquet("ratings.parquet")
    options = {"attack": ["bandwagon", "tailored"], "filler_source": "copied", "search_budget": 1}
    run = on_both_engines(
        "audit", "ratings.parquet", on_spark, model="knn", selected_share=0.5, **SMALL | options
    )
    assert run.table("tailored_designs").is_chosen.sum() == 1


def test_slim_on_purchases_with_supplied_profiles(on_spark):
    RATINGS[["user_id", "item_id"]].to_parquet("purchases.parquet")
    pd.DataFrame({"target_id": 1, "user_id": ["a", "b"], "item_id": [2, 3]}).to_parquet(
        "own.parquet"
    )
    options = {"model": "slim", "neighbors": 2, "profiles": "own.parquet"}
    run = on_both_engines("audit", "purchases.parquet", on_spark, **SMALL | options)
    assert run.table("results").attack.tolist() == ["supplied"]
