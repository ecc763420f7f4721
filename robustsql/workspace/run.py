"""A finished run, as the Python functions return it."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from robustsql.workspace.connect import open_workspace
from robustsql.workspace.tables import sorted_view, table_names

if TYPE_CHECKING:
    import pandas


@dataclass(frozen=True)
class Summary:
    """What a run found, in plain words, and which of its tables holds the answer."""

    finding: str
    table: str | None = None
    # The columns worth a terminal's width, and the order of the rows there; "-" is descending.
    columns: tuple[str, ...] = ()
    order: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    # Not 0 when the run finished but missed what the user asked it to ensure.
    exit_status: int = 0


@dataclass(frozen=True)
class Run:
    """A run's tables are in the schema `name` of the workspace `db`. It holds no lock."""

    name: str
    db: Path
    summary: Summary

    def tables(self) -> list[str]:
        """The names of the run's tables and views."""
        with open_workspace(self.db, to_write=False) as sql:
            return table_names(sql, self.name)

    def table(self, name: str) -> "pandas.DataFrame":
        """One table of the run, with its rows always in the same order."""
        order = self.summary.order if name == self.summary.table else ()
        with open_workspace(self.db, to_write=False) as sql:
            rows = sorted_view(sql, self.name, name, order=order)
            return sql.frame("workspace/all_rows", rows=rows)
