"""Reads sources and writes folders on Spark. The user's SQL is Spark's own, and not translated."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from urllib.parse import unquote

from pyspark.sql import DataFrame
from pyspark.sql.functions import expr

from robustsql.engine import Table, UserSQL, lakes, templates
from robustsql.engine.folders import Folder
from robustsql.engine.spark.checks import check_free_folder, is_named, is_table_name
from robustsql.engine.spark.cluster import PARTITION_TYPES, explained, has_setting
from robustsql.engine.spark.executor import SparkExecutor
from robustsql.engine.urls import masks
from robustsql.errors import RobustSQLError, StepError, unknown

_BELOW_THE_BASE = re.compile(r"(/[^/]*=[^/]*)*(/[^/]*[*?[{].*|/[^/]*\.parquet)?$")
NOT_AS_PARQUET = "On Spark, give its name in the catalog, or a DataFrame of it."


@dataclass(frozen=True)
class SparkStorage:
    sql: SparkExecutor

    def source_rows(
        self, source: object, label: str, table: str | None, query: str | None
    ) -> tuple[Table, str | None]:
        sql, name = self.sql, str(source)
        sql.session.masks.update(masks(name))
        with explained("spark/source"):
            is_listed = is_table_name(source)
            if is_listed and not sql.spark.catalog.tableExists(name):
                return _in_schema(sql, name, table, query), name
            if table:
                raise RobustSQLError(f"{label} has no tables. Leave out --table.")
            if is_listed:
                source = sql.spark.table(name)
            elif is_named(source):
                source = _parquet(sql, Folder.named(name))
            rows = sql.register("source", source)
            return _queried(sql, query, rows) if query else rows, None

    def chosen_rows(
        self, rows: Table, condition: str | None, group: str | None, group_column: str
    ) -> Table:
        with explained("spark/source"):
            frame: DataFrame = self.sql.spark.table(self.sql.view_of(rows))
            frame = frame.where(condition) if condition else frame
            frame = frame.withColumn(group_column, expr(group)) if group else frame
            return self.sql.register("chosen_rows", frame)

    def check_output(self, path: Path) -> None:
        trial = Folder(f"{Folder.named(path)}-trial-{self.sql.tag}")
        try:
            self.sql.check_shared(trial, "--out")
        finally:
            self.sql.remove(trial)

    @contextmanager
    def drafted(self, rows: Table, path: Path) -> Iterator[str]:
        sql = self.sql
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


def _parquet(sql: SparkExecutor, files: Folder) -> DataFrame:
    """Folders such as store=7 give a column only if they lie below the base."""
    base = Folder(_BELOW_THE_BASE.sub("", files.path) or "/")
    listing = partial(_listing, sql)
    lakes.refuse_parts([f"{base.uri}/"], listing, NOT_AS_PARQUET)
    frame = sql.spark.read.options(mergeSchema=True, basePath=base.uri).parquet(files.uri)
    read = sorted(map(unquote, frame.inputFiles()))
    lakes.refuse_parts(read, listing, NOT_AS_PARQUET)
    is_partitioned = any("=" in each.removeprefix(base.uri) for each in read)
    if is_partitioned and not has_setting(sql.spark, PARTITION_TYPES):
        raise RobustSQLError(
            "This Spark guesses the types of partitions, and would merge store=01 with store=1. "
            "Give a catalog table or a DataFrame."
        )
    return frame


def _listing(sql: SparkExecutor, folder: str, pattern: str) -> list[str]:
    if (place := Folder.named(folder)).is_local:
        return lakes.local_listing(place.path, pattern)
    with suppress(StepError), explained("spark/source"):
        return sql.spark.read.format("binaryFile").load(f"{folder}/{pattern}").inputFiles()
    return []


def _in_schema(sql: SparkExecutor, schema: str, table: str | None, query: str | None) -> Table:
    catalog = sql.spark.catalog
    if not catalog.databaseExists(schema):
        raise RobustSQLError(
            f"Spark has no table or schema {schema!r}. For a folder, write ./{schema}"
        )
    if query:
        current = catalog.currentDatabase()
        catalog.setCurrentDatabase(schema)
        try:
            return _queried(sql, query, None)
        finally:
            catalog.setCurrentDatabase(current)
    if not table:
        raise RobustSQLError(f"{schema} is a schema. Choose one of its tables with --table.")
    if not catalog.tableExists(f"{schema}.{table}"):
        tables = [each.name for each in catalog.listTables(schema) if not each.isTemporary]
        raise unknown("table", table, tables)
    return sql.register("source", sql.spark.table(f"{schema}.{table}"))


def _queried(sql: SparkExecutor, query: str, source: Table | None) -> Table:
    params = {
        "query": UserSQL(query.strip().rstrip(";")),
        "source": source and UserSQL(sql.view_of(source)),
    }
    return sql.register(
        "query_rows", sql.spark.sql(templates.render("engine/spark/user_query", params))
    )
