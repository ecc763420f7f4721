"""`mine` on Spark beside MLlib's FPGrowth, on one cluster of two executors with a core each."""

import os
from functools import partial

import duckdb
import pyspark
from pyspark.ml.fpm import FPGrowth
from pyspark.sql import SparkSession
from pyspark.sql.functions import collect_set

import robustsql
from benchmarks.harness import generated_file, timed
from tests.scratch import fresh_path

CONFIDENCE = 0.5
SKEWED = {"items": 100_000, "item_skew": 1, "length_skew": 0.5}
# How the baskets are generated, the support, and whether MLlib runs too.
JOBS = {
    "1M baskets of 1,000 items, 0.2%": ({"baskets": 1_000_000}, 0.002, True),
    "1M skewed baskets of 100,000 items, 0.1%": ({"baskets": 1_000_000, **SKEWED}, 0.001, True),
    "4M baskets of 1,000 items, 0.2%": ({"baskets": 4_000_000}, 0.002, False),
}


def cluster():
    os.environ.update(
        SPARK_HOME=pyspark.__path__[0], SPARK_SCALA_VERSION="2.13", SPARK_LOCAL_IP="127.0.0.1"
    )
    settings = {
        "spark.driver.memory": "2g",
        "spark.executor.memory": "8g",
        "spark.sql.shuffle.partitions": "8",
        # MLlib shuffles its trees as objects, which Java's own serializer makes slower.
        "spark.serializer": "org.apache.spark.serializer.KryoSerializer",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.log.level": "OFF",
    }
    return SparkSession.builder.master("local-cluster[2,1,8192]").config(map=settings).getOrCreate()


def ours(spark, source, support):
    """MLlib makes only the rules with one item on the right."""
    where = {"db": fresh_path(), "engine": "spark", "spark": spark, "location": fresh_path("")}
    return robustsql.mine(
        source, min_support=support, min_confidence=CONFIDENCE, max_consequent=1, **where
    )


def mllib(spark, source, support):
    folder = fresh_path("")
    lines = spark.read.parquet(str(source))
    baskets = lines.groupBy("basket_id").agg(collect_set("item_id").alias("items")).cache()
    # A tree for each core was about twice as fast as 8 or more of them.
    model = FPGrowth(minSupport=support, minConfidence=CONFIDENCE, numPartitions=2).fit(baskets)
    # Without the cache, the rules would grow the trees again.
    model.freqItemsets.cache().write.parquet(str(folder / "itemsets"))
    model.associationRules.write.parquet(str(folder / "rules"))
    spark.catalog.clearCache()
    return folder


def check(run, folder):
    for table, columns, our_columns in (
        ("itemsets", "list_sort(items), freq", "items, count"),
        ("rules", "list_sort(antecedent), consequent", "antecedent, consequent"),
    ):
        theirs = duckdb.read_parquet(f"{folder}/{table}/*.parquet").select(columns)
        found = duckdb.read_parquet(f"{run.summary.folder}/{table}/*.parquet").select(our_columns)
        assert sorted(theirs.fetchall()) == sorted(found.fetchall()), table


def shuffled_bytes(spark):
    """All that the executors have written for shuffles so far."""
    context = spark.sparkContext._jsc.sc()
    context.listenerBus().waitUntilEmpty()
    executors = context.statusStore().executorList(False)
    return sum(executors.apply(at).totalShuffleWrite() for at in range(executors.size()))


def report():
    spark = cluster()
    # Both start warm, as on a cluster that is in use.
    for work in (ours, mllib):
        work(spark, generated_file("baskets", baskets=100_000), 0.004)
    print("| Input, support | Lines | Itemsets | Ours, s | Shuffled MB | MLlib, s | Ratio |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for label, (shape, support, has_peer) in JOBS.items():
        source = generated_file("baskets", **shape)
        before = shuffled_bytes(spark)
        seconds, run = timed(partial(ours, spark, source, support))
        shuffled = (shuffled_bytes(spark) - before) / 1e6
        race = " | "
        if has_peer:
            their_seconds, folder = timed(partial(mllib, spark, source, support))
            check(run, folder)
            race = f"{their_seconds:.0f} | **{their_seconds / seconds:.1f}x**"
        sizes = f"{len(duckdb.read_parquet(str(source))):,} | {len(run.table('itemsets')):,}"
        print(f"| {label} | {sizes} | {seconds:.0f} | {shuffled:,.0f} | {race} |", flush=True)
    spark.stop()
