"""Opens a source on Spark. The user's SQL is Spark's own there, and is not translated."""

import re

from pyspark.sql import DataFrame
from pyspark.sql.functions import expr

from robustsql.data.reading.lakehouse import is_named, is_table_name
from robustsql.data.reading.options import SourceOptions
from robustsql.data.reading.urls import masks
from robustsql.engine import Executor, Table, UserSQL, templates
from robustsql.engine.folders import Folder
from robustsql.engine.spark.cluster import explained
from robustsql.engine.spark.executor import SparkExecutor
from robustsql.errors import RobustSQLError, unknown

_BELOW_THE_BASE = re.compile(r"(/[^/]*=[^/]*)*(/[^/]*[*?[{].*|/[^/]*\.parquet)?$")


def source_rows(sql: Executor, options: SourceOptions) -> tuple[Table, str | None]:
    """The source's rows, and the schema in which to look for other tables."""
    assert isinstance(sql, SparkExecutor)
    source, name = options.source, str(options.source)
    sql.session.masks.update(masks(name))
    with explained("spark/source"):
        is_listed = is_table_name(source)
        if is_listed and not sql.spark.catalog.tableExists(name):
            return _in_schema(sql, name, options), name
        if options.table:
            raise RobustSQLError(f"{options.label} has no tables. Leave out --table.")
        if is_listed:
            source = sql.spark.table(name)
        elif is_named(source):
            source = _parquet(sql, Folder.named(name))
        rows = sql.register("source", source)
        return _queried(sql, options.query, rows) if options.query else rows, None


def chosen_rows(
    sql: Executor, rows: Table, condition: str | None, group: str | None, group_column: str
) -> Table:
    """The rows that meet a condition, with the value of an expression as a new column."""
    assert isinstance(sql, SparkExecutor)
    with explained("spark/source"):
        frame: DataFrame = sql.spark.table(sql.view_of(rows))
        frame = frame.where(condition) if condition else frame
        frame = frame.withColumn(group_column, expr(group)) if group else frame
        return sql.register("chosen_rows", frame)


def _parquet(sql: SparkExecutor, files: Folder) -> DataFrame:
    """Folders such as store=7 give a column only if they lie below the base."""
    base = Folder(_BELOW_THE_BASE.sub("", files.path) or "/")
    return sql.spark.read.options(mergeSchema=True, basePath=base.uri).parquet(files.uri)


def _in_schema(sql: SparkExecutor, schema: str, options: SourceOptions) -> Table:
    catalog = sql.spark.catalog
    if not catalog.databaseExists(schema):
        raise RobustSQLError(
            f"Spark has no table or schema {schema!r}. For a folder, write ./{schema}"
        )
    if options.query:
        current = catalog.currentDatabase()
        catalog.setCurrentDatabase(schema)
        try:
            return _queried(sql, options.query, None)
        finally:
            catalog.setCurrentDatabase(current)
    if not options.table:
        raise RobustSQLError(f"{schema} is a schema. Choose one of its tables with --table.")
    if not catalog.tableExists(f"{schema}.{options.table}"):
        tables = [each.name for each in catalog.listTables(schema) if not each.isTemporary]
        raise unknown("table", options.table, tables)
    return sql.register("source", sql.spark.table(f"{schema}.{options.table}"))


def _queried(sql: SparkExecutor, query: str, source: Table | None) -> Table:
    params = {
        "query": UserSQL(query.strip().rstrip(";")),
        "source": source and UserSQL(sql.view_of(source)),
    }
    return sql.register(
        "query_rows", sql.spark.sql(templates.render("engine/spark/user_query", params))
    )
