"""Gives a run on Spark a folder of its own, with its catalog, and lists its tables in a schema."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass

from pyspark.sql import SparkSession
from pyspark.sql.catalog import Table as ListedTable

from robustsql.engine import Executor, templates
from robustsql.engine.executor import first_steps
from robustsql.engine.folders import CATALOG_TABLES, Folder
from robustsql.engine.spark.cluster import connected, explained
from robustsql.engine.spark.executor import SparkExecutor
from robustsql.engine.spark.storage import SparkStorage
from robustsql.errors import RobustSQLError

# Ends the description of each listed table, and marks it as one that --replace may drop.
MARK = "Made by robustsql."


@dataclass(frozen=True)
class Destination:
    run: str
    location: str | None
    schema: str | None
    may_replace: bool

    def listed_name(self, table: str) -> str:
        return f"{self.schema}.{self.run}__{table}"


@contextmanager
def spark_run(
    workspace: Executor, name: str, keep_all: bool, address: object, destination: Destination
) -> Iterator[Executor]:
    """The block ends the run in the workspace's catalog, or drops it if it refused its input."""
    # With a new name for each run, nothing that is in the location is ever written over.
    tag = os.urandom(4).hex()
    # Files are removed last, once no cancelled task can write more.
    with ExitStack() as removal, ExitStack() as cleanup:
        spark = cleanup.enter_context(connected(address, f"robustsql-{tag}"))
        folder = _location(spark, destination) / f"{destination.run}-{tag}"
        sql = SparkExecutor(workspace.session, name, keep_all, spark, folder, tag)
        sql.storage = SparkStorage(sql)
        removal.callback(_remove_unless_recorded, sql)
        removal.callback(sql.remove, sql.scratch_folder)
        cleanup.callback(sql.drop_views)
        _check_writable(sql, destination)
        sql.note(f"Spark {spark.version} keeps the run's tables in {folder}, as Parquet.")
        if destination.schema:
            sql.note(f"In Spark they are {destination.listed_name('TABLE')}.")
        try:
            yield sql
        except Exception:
            with suppress(RobustSQLError):
                _write_catalog(workspace, sql, name)
            raise
        _write_catalog(workspace, sql, destination.run)
        if destination.schema:
            _list_tables(sql, destination)


def _location(spark: SparkSession, destination: Destination) -> Folder:
    with explained("spark/schema"):
        if destination.schema and not spark.catalog.databaseExists(destination.schema):
            raise RobustSQLError(
                f"Spark has no schema {destination.schema!r}. Create it, or change --schema."
            )
        name = (
            destination.location or spark.catalog.getDatabase(destination.schema or "").locationUri
        )
    if not name:
        raise RobustSQLError(f"The schema {destination.schema!r} has no folder. Add --location.")
    folder = Folder.named(name)
    folder.check_plain("--location")
    return folder


def _check_writable(sql: SparkExecutor, destination: Destination) -> None:
    trial = sql.scratch_folder / "trial"
    sql.check_shared(trial, "--location")
    if destination.schema:
        with explained("spark/schema"):
            _replaceable_tables(sql.spark, destination)
            name = f"{destination.schema}.robustsql_trial_{sql.tag}"
            sql.spark.catalog.createTable(name, trial.uri, "parquet")
            _drop_table(sql.spark, name)


def _replaceable_tables(spark: SparkSession, destination: Destination) -> list[ListedTable]:
    listed = spark.catalog.listTables(destination.schema, f"{destination.run}__*")
    for table in listed:
        is_ours = (table.description or "").endswith(MARK)
        if not (is_ours and destination.may_replace):
            raise RobustSQLError(
                f"{destination.schema}.{table.name} exists. Choose another --run"
                + (", or add --replace." if is_ours else ".")
            )
    return listed


def _list_tables(sql: SparkExecutor, destination: Destination) -> None:
    """They are external tables: dropping one leaves its files."""
    spark = sql.spark
    made = {name: step.description for name, step in first_steps(sql.steps).items()}
    with explained("spark/schema"):
        for table in _replaceable_tables(spark, destination):
            _drop_table(spark, f"{destination.schema}.{table.name}")
        for name, meaning in {**made, **CATALOG_TABLES}.items():
            spark.catalog.createTable(
                destination.listed_name(name),
                (sql.folder / name).uri,
                "parquet",
                description=f"{meaning} {MARK}",
            )


def _drop_table(spark: SparkSession, name: str) -> None:
    spark.sql(templates.render("engine/spark/drop_table", {}), args={"name": name})


def _write_catalog(workspace: Executor, sql: SparkExecutor, run: str) -> None:
    for name in CATALOG_TABLES:
        rows = workspace.arrow(f"engine/{name}", run=run)
        if rows.num_rows:
            with explained("spark/catalog"):
                sql.spark.createDataFrame(rows).coalesce(1).write.parquet((sql.folder / name).uri)


def _remove_unless_recorded(sql: SparkExecutor) -> None:
    if not sql.is_recorded:
        with suppress(OSError, ValueError):
            sql.folder.remove()
