"""Tables of a lake, and a Spark that hides its settings."""

from pathlib import Path

import duckdb
import pytest
from pyspark.errors import PySparkException
from pyspark.sql.conf import RuntimeConfig

import robustsql
from robustsql import RobustSQLError


def parquet(name):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    duckdb.sql(f"copy (select 1 as basket_id, range as item_id from range(2)) to '{name}'")


@pytest.mark.parametrize("marker", ["_delta_log/0.json", "metadata/v1.metadata.json"])
def test_a_lakes_table_is_not_read_as_plain_parquet(on_spark, marker):
    parquet("tables/lines/data/0.parquet")
    Path("tables/lines", marker).parent.mkdir()
    Path("tables/lines", marker).write_text("{}")
    for source in ("tables/lines", "tables/lines/data/*.parquet", "tables/*/data/*.parquet"):
        with pytest.raises(RobustSQLError, match="rows that were deleted"):
            robustsql.mine(source, **on_spark)


def test_a_spark_that_hides_its_settings(spark, on_spark, monkeypatch):
    def refuse(*_):
        raise PySparkException("[CONFIG_NOT_AVAILABLE]")

    parquet("plain/0.parquet")
    parquet("parted/store=01/0.parquet")
    with monkeypatch.context() as patch:
        patch.setattr(RuntimeConfig, "get", refuse)
        patch.setattr(RuntimeConfig, "set", refuse)
        assert len(robustsql.mine("./plain", min_count=1, **on_spark).table("rules")) == 2
        with pytest.raises(RobustSQLError, match="types of partitions"):
            robustsql.mine("./parted", **on_spark)
        spark.sql("set spark.sql.ansi.enabled = false")
        try:
            with pytest.raises(RobustSQLError, match=r"ansi\.enabled set to true"):
                robustsql.mine("./plain", **on_spark)
        finally:
            spark.sql("reset spark.sql.ansi.enabled")
