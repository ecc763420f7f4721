"""The `export` command, and the frames that mlxtend users know."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from robustsql.data.writing.output import AfterRun, atomic_file, check_output, write_table
from robustsql.engine import Executor, Table
from robustsql.errors import RobustSQLError, unknown
from robustsql.mining.export.frames import SET_COLUMNS, mlxtend_frame
from robustsql.mining.export.pmml import pmml_text
from robustsql.workspace import DEFAULT_PATH
from robustsql.workspace.connect import open_workspace
from robustsql.workspace.records import LATEST
from robustsql.workspace.run import Run
from robustsql.workspace.tables import sorted_view
from robustsql.workspace.text import csv_text, json_text

if TYPE_CHECKING:
    import pandas

SUFFIXES = (".csv", ".json", ".parquet", ".pmml")


def export(
    run: Run | str = LATEST,
    *,
    out: str | os.PathLike[str],
    table: str | None = None,
    with_names: bool = False,
    replace: bool = False,
    db: str | os.PathLike[str] = DEFAULT_PATH,
) -> Path:
    """Write a run's main table, or another, in the format that the suffix of `out` names."""
    run = run if isinstance(run, Run) else Run.open(run, db)
    path = Path(out).expanduser()
    protected = AfterRun(run.db, replace, run.options.get("source"), run.summary.input_files)
    check_output(path, protected, None)
    if (suffix := path.suffix.lower()) not in SUFFIXES:
        raise RobustSQLError(f"End --out with one of {', '.join(SUFFIXES)}, to name a format.")
    name = table or run.summary.table or ""
    if suffix == ".pmml" and (name != "rules" or "thresholds" not in run.tables()):
        raise RobustSQLError("PMML holds the rules of a mine run. Export another format.")
    with open_workspace(run.db, to_write=False) as sql:
        order = run.summary.order_of(name)
        rows = sorted_view(sql, run.name, name, order=order, with_names=with_names)
        if suffix == ".parquet":
            write_table(sql, rows, path)
        else:
            with atomic_file(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
                file.writelines(_text(sql, run, rows, suffix))
    return path


def _text(sql: Executor, run: Run, rows: Table, suffix: str) -> Iterator[str]:
    if suffix == ".pmml":
        return pmml_text(sql, rows, Table(("workspace", run.name), "thresholds"))
    return csv_text(sql, rows) if suffix == ".csv" else json_text(sql, rows)


def to_mlxtend(run: Run, table: Literal["itemsets", "rules"] = "rules") -> "pandas.DataFrame":
    """A mine run's itemsets or rules, with mlxtend's column names and frozensets."""
    if table not in SET_COLUMNS:
        raise unknown("mlxtend frame", table, SET_COLUMNS)
    with open_workspace(run.db, to_write=False) as sql:
        return mlxtend_frame(sql, table, sorted_view(sql, run.name, table))
