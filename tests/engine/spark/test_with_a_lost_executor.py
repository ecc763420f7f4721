"""Named to run last, since the executor that replaces the lost one starts cold."""

from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from robustsql.engine.spark.executor import SparkExecutor
from tests.engine.spark.comparing import on_both_engines


def executors_of(spark):
    """Only the processes that this test's own driver started."""
    driver = psutil.Process(spark.sparkContext._gateway.proc.pid)
    # Spark's start script may leave a finished child behind.
    running = [child for child in driver.children() if child.status() != psutil.STATUS_ZOMBIE]
    return [
        child
        for child in running
        if "org.apache.spark.executor.CoarseGrainedExecutorBackend" in child.cmdline()
    ]


@pytest.mark.usefixtures("compiling")
def test_mining_groceries_survives_the_loss_of_an_executor(spark, groceries, on_spark, monkeypatch):
    before = executors_of(spark)
    write = SparkExecutor._write

    def write_while_one_dies(sql, table, template, *arguments, **keywords):
        if template != "mining/itemsets/bitmaps/pair_bitmaps":
            return write(sql, table, template, *arguments, **keywords)
        with ThreadPoolExecutor() as background:
            writing = background.submit(write, sql, table, template, *arguments, **keywords)
            while not spark.sparkContext.statusTracker().getActiveStageIds():
                assert not writing.done(), "The step ended before an executor could be killed."
            before[0].kill()
            return writing.result()

    monkeypatch.setattr(SparkExecutor, "_write", write_while_one_dies)

    run = on_both_engines("mine", groceries, on_spark, min_support="0.3%", min_confidence="30%")

    assert len(before) == 2
    assert not before[0].is_running()
    assert run.table("itemsets")["size"].max() == 5
