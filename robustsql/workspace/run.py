"""A finished run, as the Python functions return it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, Literal, Self, overload

from duckdb import DuckDBPyConnection

from robustsql.engine import Executor, Table
from robustsql.engine.locks import waiting
from robustsql.errors import RobustSQLError, unknown
from robustsql.keywords import naming
from robustsql.workspace import DEFAULT_PATH
from robustsql.workspace.comparison import changes
from robustsql.workspace.connect import Workspace, open_workspace, workspace_of
from robustsql.workspace.queries import query_result
from robustsql.workspace.records import LATEST, find_run
from robustsql.workspace.records import Summary as Summary
from robustsql.workspace.tables import portable, preview, sorted_view, table_names

if TYPE_CHECKING:
    import pandas

NOTEBOOK_ROWS = 10
# The packages that each kind of result needs.
PACKAGES = {"pandas": (), "arrow": ("pyarrow",), "polars": ("pyarrow", "polars")}
OtherFormat = Literal["arrow", "polars"]
_KEYWORDS = dict.fromkeys(("db", "wait", "table"))


@dataclass(frozen=True, repr=False)
class Run:
    """A run's tables are in the schema `name` of the workspace `db`. It holds no lock."""

    name: str
    db: Workspace
    summary: Summary
    # Tells the run from a later one of the same name.
    started_at: datetime
    wait: object = None

    @classmethod
    def open(
        cls,
        name: str = LATEST,
        db: str | os.PathLike[str] | DuckDBPyConnection = DEFAULT_PATH,
        wait: float | None = None,
    ) -> Self:
        """A run that finished earlier, by its name."""
        with naming(_KEYWORDS), waiting(wait):
            return replace(cls.find(name, workspace_of(db)), wait=wait)

    @classmethod
    def find(cls, name: str, db: Workspace) -> Self:
        """`open`, for a command: an error names flags."""
        with open_workspace(db, to_write=False) as sql:
            record = find_run(sql, name)
        if record.status != "finished":
            raise RobustSQLError(
                f"The run {record.name!r} did not finish, so its tables may be partial. "
                "Repeat it, or look at them with robustsql sql."
            )
        return cls(record.name, db.absolute(), record.summary, record.started_at)

    @contextmanager
    def workspace(self, to_write: bool = False) -> Iterator[Executor]:
        """The open workspace, once it is clear that it still holds this run."""
        with waiting(self.wait), open_workspace(self.db, to_write=to_write) as sql:
            self.check_is_in(sql)
            yield sql

    def check_is_in(self, sql: Executor) -> None:
        if find_run(sql, self.name).started_at != self.started_at:
            raise RobustSQLError(
                f"The run {self.name!r} was replaced by a later one, and its tables are gone. "
                f"For the new run, call Run.open({self.name!r})."
            )

    @property
    def options(self) -> dict[str, Any]:
        """The options that the run was made with."""
        with self.workspace() as sql:
            return find_run(sql, self.name).options

    def tables(self) -> list[str]:
        """The names of the run's tables and views."""
        with self.workspace() as sql:
            return table_names(sql, self.name)

    @overload
    def table(self, name: str, format: Literal["pandas"] = ...) -> "pandas.DataFrame": ...
    @overload
    def table(self, name: str, format: OtherFormat) -> Any: ...
    def table(self, name: str, format: str = "pandas") -> Any:
        """One table of the run, with its rows always in the same order.

        `format` is "pandas", "arrow" or "polars".
        """
        with naming(_KEYWORDS), self.workspace() as sql:
            rows = sorted_view(sql, self.name, name, order=self.summary.order_of(name))
            return _result(sql, rows, format)

    @overload
    def sql(self, query: str, format: Literal["pandas"] = ...) -> "pandas.DataFrame": ...
    @overload
    def sql(self, query: str, format: OtherFormat) -> Any: ...
    def sql(self, query: str, format: str = "pandas") -> Any:
        """The result of a SELECT, in which a bare name is a table of this run."""
        with naming(_KEYWORDS), self.workspace() as sql:
            return _result(sql, query_result(sql, query, self.name), format)

    def compare(
        self, later: "Run | str" = LATEST, table: str | None = None, format: str = "pandas"
    ) -> Any:
        """The rules, itemsets or recommendations of this run and another in its workspace.

        Each is shared, new or gone, and the largest changes come first.
        """
        with naming(_KEYWORDS), self.workspace() as sql:
            if isinstance(later, Run):
                if os.fspath(later.db) != os.fspath(self.db):
                    raise RobustSQLError("Only runs of one workspace can be compared.")
                later.check_is_in(sql)
            other = find_run(sql, later.name if isinstance(later, Run) else later).name
            rows = changes(sql, self.name, other, table or self.summary.table or "")
            return _result(sql, rows, format)

    def steps(self) -> "pandas.DataFrame":
        """One row per statement that the run executed, with its SQL, rows and seconds."""
        with self.workspace() as sql:
            return sql.frame("workspace/steps", run=self.name)

    def __repr__(self) -> str:
        return f"<Run {self.name!r} in {os.fspath(self.db)!r}: {self.summary.finding!r}>"

    def _repr_html_(self) -> str:
        from html import escape

        parts = [f"<p><strong>{escape(self.summary.finding)}</strong></p>"]
        where = f"Run {self.name} in {self.db}."
        # A notebook still shows the finding when the workspace is locked or the run is gone.
        try:
            with replace(self, wait=0).workspace() as sql:
                if self.summary.table:
                    rows = preview(sql, self.name, self.summary, NOTEBOOK_ROWS)
                    parts.append(sql.frame("workspace/all_rows", rows=rows).to_html(index=False))
                where += f" Tables: {', '.join(table_names(sql, self.name))}."
        except RobustSQLError as error:
            where += f" {error}"
        parts += [f"<p>{escape(line)}</p>" for line in (*self.summary.notes, where)]
        return "\n".join(parts)


def _result(sql: Executor, rows: Table, format: str) -> Any:
    if format not in PACKAGES:
        raise unknown("format", format, PACKAGES)
    if missing := [name for name in PACKAGES[format] if not find_spec(name)]:
        raise RobustSQLError(f"For this format, run: pip install {' '.join(missing)}")
    if format == "pandas":
        return sql.frame("workspace/all_rows", rows=rows)
    table = sql.arrow("workspace/all_rows", rows=portable(sql, rows))
    return table if format == "arrow" else import_module("polars").from_arrow(table)
