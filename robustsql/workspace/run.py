"""A finished run, as the Python functions return it."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from robustsql.errors import RobustSQLError
from robustsql.keywords import naming
from robustsql.workspace import DEFAULT_PATH
from robustsql.workspace.connect import open_workspace
from robustsql.workspace.queries import query_result
from robustsql.workspace.records import LATEST, find_run
from robustsql.workspace.records import Summary as Summary
from robustsql.workspace.tables import preview, sorted_view, table_names

if TYPE_CHECKING:
    import pandas

NOTEBOOK_ROWS = 10


@dataclass(frozen=True, repr=False)
class Run:
    """A run's tables are in the schema `name` of the workspace `db`. It holds no lock."""

    name: str
    db: Path
    summary: Summary

    @classmethod
    def open(cls, name: str = LATEST, db: str | os.PathLike[str] = DEFAULT_PATH) -> Self:
        """A run that finished earlier, by its name."""
        path = Path(db).expanduser()
        with naming({"db": None}), open_workspace(path, to_write=False) as sql:
            record = find_run(sql, name)
        if record.status != "finished":
            raise RobustSQLError(
                f"The run {record.name!r} did not finish, so its tables may be partial. "
                "Repeat it, or look at them with robustsql sql."
            )
        return cls(record.name, path.absolute(), record.summary)

    @property
    def options(self) -> dict[str, Any]:
        """The options that the run was made with."""
        with open_workspace(self.db, to_write=False) as sql:
            return find_run(sql, self.name).options

    def tables(self) -> list[str]:
        """The names of the run's tables and views."""
        with open_workspace(self.db, to_write=False) as sql:
            return table_names(sql, find_run(sql, self.name).name)

    def table(self, name: str) -> "pandas.DataFrame":
        """One table of the run, with its rows always in the same order."""
        order = self.summary.order_of(name)
        with open_workspace(self.db, to_write=False) as sql:
            rows = sorted_view(sql, find_run(sql, self.name).name, name, order=order)
            return sql.frame("workspace/all_rows", rows=rows)

    def sql(self, query: str) -> "pandas.DataFrame":
        """The result of a SELECT, in which a bare name is a table of this run."""
        with open_workspace(self.db, to_write=False) as sql:
            return sql.frame("workspace/all_rows", rows=query_result(sql, query, self.name))

    def steps(self) -> "pandas.DataFrame":
        """One row per statement that the run executed, with its SQL, rows and seconds."""
        with open_workspace(self.db, to_write=False) as sql:
            return sql.frame("workspace/steps", run=find_run(sql, self.name).name)

    def __repr__(self) -> str:
        return f"<Run {self.name!r} in {os.fspath(self.db)!r}: {self.summary.finding!r}>"

    def _repr_html_(self) -> str:
        from html import escape

        parts = [f"<p><strong>{escape(self.summary.finding)}</strong></p>"]
        where = f"Run {self.name} in {self.db}."
        # A notebook still shows the finding when the workspace is locked or gone.
        with suppress(RobustSQLError), open_workspace(self.db, to_write=False) as sql:
            if self.summary.table:
                rows = preview(sql, self.name, self.summary, NOTEBOOK_ROWS)
                parts.append(sql.frame("workspace/all_rows", rows=rows).to_html(index=False))
            where += f" Tables: {', '.join(table_names(sql, self.name))}."
        parts += [f"<p>{escape(line)}</p>" for line in (*self.summary.notes, where)]
        return "\n".join(parts)
