"""One real cluster for all of these tests: a driver, and two executor processes."""

import os
import socket

import duckdb
import pyspark
import pytest
from pyspark.sql import SparkSession

# The tables are tiny and no statement runs twice, so compiling would only cost time.
QUICK_JAVA = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
NO_COMPILING = {
    "spark.sql.codegen.wholeStage": "false",
    "spark.sql.codegen.factoryMode": "NO_CODEGEN",
}
QUICK_SETTINGS = {
    "spark.driver.extraJavaOptions": QUICK_JAVA,
    "spark.executor.extraJavaOptions": QUICK_JAVA,
    **NO_COMPILING,
    "spark.sql.shuffle.partitions": "2",
    "spark.locality.wait": "0",
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    "spark.log.level": "OFF",
}


@pytest.fixture(scope="session")
def connect_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@pytest.fixture(scope="session")
def spark(tmp_path_factory, connect_port):
    os.environ.update(
        SPARK_HOME=pyspark.__path__[0], SPARK_SCALA_VERSION="2.13", SPARK_LOCAL_IP="127.0.0.1"
    )
    settings = {
        **QUICK_SETTINGS,
        "spark.driver.memory": "2g",
        # No answer may depend on this.
        "spark.sql.session.timeZone": "America/New_York",
        "spark.sql.warehouse.dir": str(tmp_path_factory.mktemp("warehouse")),
        "spark.plugins": "org.apache.spark.sql.connect.SparkConnectPlugin",
        "spark.connect.grpc.binding.address": "127.0.0.1",
        "spark.connect.grpc.binding.port": str(connect_port),
    }
    session = (
        SparkSession.builder.master("local-cluster[2,1,2048]").config(map=settings).getOrCreate()
    )
    yield session
    session.stop()


@pytest.fixture
def compiling(spark):
    """Spark's own default, as users have it."""
    for name in NO_COMPILING:
        spark.conf.unset(name)
    yield
    for name, value in NO_COMPILING.items():
        spark.conf.set(name, value)


@pytest.fixture
def on_spark(spark):
    return {"engine": "spark", "spark": spark, "location": "lake"}


@pytest.fixture(scope="session")
def groceries(data, tmp_path_factory):
    """Several files, so that both executors read some."""
    folder = tmp_path_factory.mktemp("groceries")
    baskets = (data / "groceries/groceries.csv").read_text("utf-8").splitlines()
    for part in range(2):
        duckdb.sql(
            "select basket_id as OrderNo, trim(unnest(string_split(items, ','))) as Item from"
            " (select unnest($baskets) as items, generate_subscripts($baskets, 1) as basket_id)"
            " where basket_id % 2 = $part",
            params={"baskets": baskets, "part": part},
        ).write_parquet(str(folder / f"{part}.parquet"))
    return str(folder / "*.parquet")


@pytest.fixture(scope="session")
def movielens(data, tmp_path_factory):
    """The ratings that the first 120 users of MovieLens 100K gave to its first 300 films."""
    path = str(tmp_path_factory.mktemp("movielens") / "ratings.parquet")
    names = ["user_id", "item_id", "rating", "timestamp"]
    ratings = duckdb.read_csv(str(data / "ml-100k/u.data"), names=names)
    ratings.filter("user_id <= 120 and item_id <= 300").write_parquet(path)
    return path
