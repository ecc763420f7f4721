"""Writes rows on Spark, as a folder of Parquet files that stays only if it is whole."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from robustsql.data.reading.lakehouse import check_free_folder
from robustsql.engine import Executor, Table
from robustsql.engine.folders import Folder
from robustsql.engine.spark.cluster import explained
from robustsql.engine.spark.executor import SparkExecutor
from robustsql.errors import RobustSQLError


def check_shared_output(sql: Executor, path: Path) -> None:
    assert isinstance(sql, SparkExecutor)
    trial = Folder(f"{Folder.named(path)}-trial-{sql.tag}")
    try:
        sql.check_shared(trial, "--out")
    finally:
        sql.remove(trial)


@contextmanager
def drafted_folder(sql: Executor, rows: Table, path: Path) -> Iterator[str]:
    """Write a draft for the block to read. It is copied to `path` if the block ends well."""
    assert isinstance(sql, SparkExecutor)
    draft, folder = sql.scratch_folder / "draft", Folder.named(path)
    with explained("spark/output"):
        sql.spark.table(sql.view_of(rows)).write.parquet(draft.uri)
    yield draft.path
    check_free_folder(folder)
    with ExitStack() as unless_whole, explained("spark/output"):
        unless_whole.callback(sql.remove, folder)
        sql.spark.read.parquet(draft.uri).write.parquet(folder.uri)
        if sql.stored_rows(folder) != sql.stored_rows(draft):
            raise RobustSQLError(f"Rows went missing from {folder}. Choose a shared --out.")
        unless_whole.pop_all()
