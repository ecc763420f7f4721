"""Writes rows on Spark, as a folder of Parquet files that appears only once it is checked."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from robustsql.engine import Executor, Table
from robustsql.engine.folders import Folder
from robustsql.engine.spark.cluster import explained
from robustsql.engine.spark.executor import SparkExecutor


@contextmanager
def drafted_folder(sql: Executor, rows: Table, path: Path) -> Iterator[str]:
    """Write a draft for the block to read. It is copied to `path` if the block ends well."""
    assert isinstance(sql, SparkExecutor)
    draft = sql.scratch_folder / "draft"
    with explained("spark/output"):
        sql.spark.table(sql.view_of(rows)).write.parquet(draft.uri)
    yield draft.path
    with explained("spark/output"):
        sql.spark.read.parquet(draft.uri).write.parquet(Folder.named(path).uri)
