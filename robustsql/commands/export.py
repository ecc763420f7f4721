"""The `export` command, and the frames that mlxtend users know."""

import glob
import os
import re
from collections.abc import Iterator
from dataclasses import replace as changed
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from duckdb import DuckDBPyConnection

from robustsql.data.reading.paths import DUCKDB_SUFFIXES, format_suffix
from robustsql.data.writing.output import AfterRun, check_output, opened, write_bytes, write_table
from robustsql.data.writing.publishing import Destination, publish
from robustsql.engine import Executor, Table
from robustsql.engine.locks import waiting
from robustsql.engine.urls import is_url
from robustsql.errors import RobustSQLError, StepError, unknown
from robustsql.mining.export.frames import SET_COLUMNS, mlxtend_frame
from robustsql.mining.export.pmml import pmml_text
from robustsql.workspace import DEFAULT_PATH
from robustsql.workspace.connect import workspace_of
from robustsql.workspace.records import LATEST, find_run
from robustsql.workspace.run import Run
from robustsql.workspace.tables import row_count, run_table, sorted_view, table_names, would_empty
from robustsql.workspace.text import csv_text, json_text

if TYPE_CHECKING:
    import pandas

# What the start of a text file holds, if it has a row. A PMML model counts its rules at the top.
_FIRST_ROW = {".csv": rb"\n\s*\S", ".json": rb"\{", ".pmml": rb'numberOfRules="[1-9]'}
START_BYTES = 100_000
SUFFIXES = (".csv", ".json", ".parquet", ".pmml")


def export(
    run: Run | str = LATEST,
    *,
    out: str | os.PathLike[str],
    table: str | None = None,
    as_: str | None = None,
    with_names: bool = False,
    replace: bool = False,
    allow_empty: bool = False,
    db: str | os.PathLike[str] | DuckDBPyConnection = DEFAULT_PATH,
    wait: float | None = None,
) -> Path | str:
    """Write a run's main table, or another, in the format that the suffix of `out` names.

    With `as_`, publish it under that name in `out`, a DuckDB file or a PostgreSQL URL. The result
    is the file's path, or the URL without its password.
    """
    with waiting(wait):
        run = run if isinstance(run, Run) else Run.find(run, workspace_of(db))
        run = run if wait is None else changed(run, wait=wait)
    name = table or run.summary.table or ""
    order = run.summary.order_of(name)
    names: Literal["in place", "beside"] | None = "beside" if with_names else None
    if as_ is not None:
        destination = Destination.named(out, as_)
        with run.workspace(to_write=destination.is_file(run.db)) as sql:
            rows = sorted_view(sql, run.name, name, order=order, names=names)
            publish(sql, rows, destination, allow_empty)
        return destination.shown
    path = Path(out).expanduser()
    suffix = format_suffix(path)
    if is_url(os.fspath(out)) or suffix in DUCKDB_SUFFIXES:
        raise RobustSQLError("To publish to a database, name the table there with --as.")
    with run.workspace() as sql:
        check_output(path, AfterRun.of(find_run(sql, run.name), run.db, replace), SUFFIXES)
        if suffix == ".pmml" and (
            name != "rules" or "thresholds" not in table_names(sql, run.name)
        ):
            raise RobustSQLError("PMML holds the rules of a mine run. Export another format.")
        rows = sorted_view(sql, run.name, name, order=order, names=names)
        is_empty = not row_count(sql, run_table(sql, run.name, name))
        if is_empty and not allow_empty and path.exists() and _has_rows(sql, path):
            raise RobustSQLError(would_empty(path))
        if suffix == ".parquet":
            write_table(sql, rows, path)
        else:
            write_bytes(path, map(str.encode, _text(sql, run, rows, suffix)))
    return path


def _has_rows(sql: Executor, path: Path) -> bool:
    try:
        if format_suffix(path) == ".parquet":
            files = [glob.escape(str(path))]
            return (
                row_count(sql, sql.scratch_view("data/reading/rows/parquet_rows", files=files)) > 0
            )
        with opened(path, "rb") as file:
            return bool(re.search(_FIRST_ROW[format_suffix(path)], file.read(START_BYTES)))
    except (StepError, OSError, EOFError):
        return False


def _text(sql: Executor, run: Run, rows: Table, suffix: str) -> Iterator[str]:
    if suffix == ".pmml":
        return pmml_text(sql, rows, run_table(sql, run.name, "thresholds"))
    return csv_text(sql, rows) if suffix == ".csv" else json_text(sql, rows)


def to_mlxtend(run: Run, table: Literal["itemsets", "rules"] = "rules") -> "pandas.DataFrame":
    """A mine run's itemsets or rules, with mlxtend's column names and frozensets."""
    if table not in SET_COLUMNS:
        raise unknown("mlxtend frame", table, SET_COLUMNS)
    with run.workspace() as sql:
        return mlxtend_frame(sql, table, sorted_view(sql, run.name, table))
