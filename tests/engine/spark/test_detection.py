"""Every test for groups flags the same users on Spark."""

from tests.defending import campaigns
from tests.engine.spark.comparing import on_both_engines


def test_four_campaigns_at_once(on_spark):
    campaigns.all_at_once().to_parquet("ratings.parquet", index=False)

    run = on_both_engines("detect", "ratings.parquet", on_spark)

    assert set(run.table("group_members").test) >= {"crowd", "copy", "bloc", "burst"}
