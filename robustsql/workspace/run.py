"""A finished run, as the Python functions return it."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from robustsql.engine import Name, Table
from robustsql.errors import unknown
from robustsql.workspace.connect import open_workspace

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
            return [name for name, *_ in sql.rows("workspace/relations", run=self.name)]

    def table(self, name: str) -> "pandas.DataFrame":
        """One table of the run, with its rows always in the same order."""
        with open_workspace(self.db, to_write=False) as sql:
            names = [each for each, *_ in sql.rows("workspace/relations", run=self.name)]
            if name not in names:
                raise unknown("table", name, names)
            table = Table(("workspace", self.name), name)
            order = self.summary.order if name == self.summary.table else ()
            keys = sort_keys([*order, *sql.columns(table)])
            return sql.frame(
                "workspace/preview", table=table, columns=[], order=keys, most_rows=None
            )


def sort_keys(order: Iterable[str]) -> list[dict[str, object]]:
    return [
        {"column": Name(key.removeprefix("-")), "is_descending": key.startswith("-")}
        for key in order
    ]
