"""The templates of `evaluate` that only purchases, samples, dates and settings reach."""

import numpy as np
import pandas as pd

from tests.data.ratings import frame, random_ratings
from tests.engine.spark.comparing import on_both_engines

RATINGS = frame(random_ratings(2, users=20, items=10))


def test_later_baskets_under_two_settings(on_spark):
    days = pd.Timestamp("2011-10-20") + pd.to_timedelta(RATINGS.user_id, "D")
    RATINGS[["user_id", "item_id"]].assign(timestamp=days).to_parquet("sales.parquet")
    options = {"model": "rules", "min_count": [2, 6], "test_from": "2011-11-01", "top": 2}
    run = on_both_engines("evaluate", "sales.parquet", on_spark, **options)
    assert run.table("accuracy").ndcg.min() > 0


def test_a_sample_of_users(on_spark):
    RATINGS.to_parquet("ratings.parquet")
    options = {"model": ["popular", "knn"], "folds": 2, "split": "ratings", "test_users": 5}
    run = on_both_engines("evaluate", "ratings.parquet", on_spark, **options)
    assert np.unique(run.table("predictions").user_id).size == 5
