"""The one executor: it renders, runs, times and records every statement."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import count
from typing import TYPE_CHECKING, Any, Literal

import duckdb

from robustsql.engine import templates
from robustsql.engine.abilities import Abilities, Storage
from robustsql.engine.folders import Folder
from robustsql.engine.progress import ProgressBars
from robustsql.engine.queries import checked_query
from robustsql.engine.session import Session
from robustsql.engine.values import Table, UserSQL
from robustsql.errors import StepError

if TYPE_CHECKING:
    import pandas
    import pyarrow

SCRATCH = ("scratch", "main")


@dataclass(frozen=True)
class Step:
    """One statement of a run. `storage` is where its table is, if it makes one."""

    template: str
    table_name: str | None
    storage: Literal["table", "view", "scratch"] | None
    description: str
    sql: str
    rows: int | None
    seconds: float


class Executor:
    """Runs templates, named by their path under sql/ without the suffix.

    A table is named after its template unless a name is given, and gets a number if that name
    is taken. Every other keyword is a variable of the template.
    """

    abilities = Abilities()
    storage: Storage | None = None

    def __init__(self, session: Session, schema: str = "main", keep_all: bool = False) -> None:
        self.session = session
        self.schema = schema
        self.keep_all = keep_all
        self.steps: list[Step] = []
        self.notes: list[str] = []
        self.fingerprint: str | None = None
        self.has_collected = False
        # Whether the catalog has the run's outcome. If it never does, the run leaves no files.
        self.is_recorded = False
        # The query behind each of the run's views in the workspace.
        self.view_queries: dict[str, str] = {}
        # Where the kept tables are, if not in the workspace.
        self.folder: Folder | None = None
        self.progress = ProgressBars().bar
        self._tables: dict[str, Table] = {}
        self._prefix = ""
        self._keeps_nothing = False
        self._joins_as_written = False

    def keep(self, template: str, name: str | None = None, /, **params: object) -> Table:
        """Make a table that stays in the run's schema."""
        if self._keeps_nothing:
            return self.scratch(template, name, **params)
        return self._create(
            Table((self.schema,), self._free_name(template, name)), template, params
        )

    def scratch(self, template: str, name: str | None = None, /, **params: object) -> Table:
        """Make a working table, which stays only under --keep-all."""
        parents = (self.schema,) if self.keep_all else SCRATCH
        return self._create(Table(parents, self._free_name(template, name)), template, params)

    def collect(self, template: str, name: str, /, **params: object) -> Table:
        """Add rows to the kept table of exactly this name, making it on first use."""
        self.has_collected = True
        if name in self._tables:
            return self.append(self._tables[name], template, **params)
        return self._create(Table((self.schema,), name), template, params)

    def append(self, table: Table, template: str, /, **params: object) -> Table:
        select = self._render(template, params)
        added = self._record(template, table, f"insert into {table} by name\n{select}")
        grown = self._tables[table.name] = replace(
            table, rows=self._tables[table.name].rows + added
        )
        return grown

    def view(self, template: str, name: str | None = None, /, **params: object) -> Table:
        """Make a view over kept tables, or a temporary one over anything else."""
        # Bare names resolve in the view's own schema, whatever the file or the run is called.
        select = self._render(template, params, home=(self.schema,))
        given = [value for value in params.values() if isinstance(value, Table)]
        read = [table for table in self._tables.values() if str(table) in select]
        if self._keeps_nothing or any(table.parents != (self.schema,) for table in given + read):
            return self.scratch_view(template, name, **params)
        view = Table((self.schema,), self._free_name(template, name))
        self.view_queries[view.name] = select
        return self._make(view, template, select, "view")

    def scratch_view(self, template: str, name: str | None = None, /, **params: object) -> Table:
        view = Table(("temp", "main"), self._free_name(template, name))
        return self._make(view, template, self._render(template, params), "view")

    def drop(self, *tables: Table) -> None:
        """Free the scratch tables among these."""
        if drops := [f"drop table if exists {each}" for each in tables if each.parents == SCRATCH]:
            self._record("engine/drop", None, ";\n".join(drops))

    def execute(self, template: str, /, **params: object) -> int:
        """Run a statement that makes no table, in DuckDB on any engine. Return the rows changed."""
        return self._record(template, None, templates.render(template, params))

    def tune(self, template: str, /, **params: object) -> None:
        """Change how DuckDB plans the next statements, which never changes an answer."""
        self.execute(template, **params)

    def rows(self, template: str, /, **params: object) -> list[tuple[Any, ...]]:
        """Fetch a few figures to steer by, never the data."""
        return self._fetch(template, self._render(template, params))

    def row(self, template: str, /, **params: object) -> tuple[Any, ...]:
        (only,) = self.rows(template, **params)
        return only

    def value(self, template: str, /, **params: object) -> Any:
        (only,) = self.row(template, **params)
        return only

    def frame(self, template: str, /, **params: object) -> "pandas.DataFrame":
        """Hand a result to the user."""
        return self.session.frame(template, templates.render(template, params))

    def arrow(self, template: str, /, **params: object) -> "pyarrow.Table":
        return self.session.arrow(template, templates.render(template, params))

    def stream(self, template: str, /, **params: object) -> Iterator[list[tuple[Any, ...]]]:
        """Hand a result of any size to the user, in batches."""
        return self.session.stream(template, templates.render(template, params))

    def columns(self, table: Table) -> dict[str, str]:
        """The type of each column, by name."""
        described = self.session.run("engine/describe", f"describe {table}", _all_rows)
        return {name: data_type for name, data_type, *_ in described}

    def register(self, name: str, data: object) -> Table:
        """Let templates read a DataFrame or an Arrow table where it lies."""
        self.session.connection.register(name, data)
        return Table(("temp", "main"), name)

    def checked_query(self, query: str) -> UserSQL:
        """Accept a user's query only if it is one statement, and that statement only reads."""
        return checked_query(self.session.connection, query)

    def note(self, message: str) -> None:
        """Tell the user what was understood or chosen. Notes are saved with the run."""
        if message not in self.notes:
            self.notes.append(message)

    def finish(self) -> None:
        """Do what had to wait for the command's last step."""

    @contextmanager
    def prefixed(self, prefix: str) -> Iterator[None]:
        """Start the name of each table made in the block with this word."""
        outer, self._prefix = self._prefix, f"{self._prefix}{prefix}_"
        try:
            yield
        finally:
            self._prefix = outer

    @contextmanager
    def as_scratch(self) -> Iterator[None]:
        """Treat each table made in the block as scratch. Results leave by `collect` or `append`."""
        outer, self._keeps_nothing = self._keeps_nothing, True
        try:
            yield
        finally:
            self._keeps_nothing = outer

    @contextmanager
    def throwaway(self) -> Iterator[None]:
        """As `as_scratch`, and free those tables at the end."""
        earlier = set(self._tables)
        try:
            with self.as_scratch():
                yield
        finally:
            made = [table for name, table in self._tables.items() if name not in earlier]
            # A full disk fails every later statement too, and its own error is the one to show.
            with suppress(StepError):
                self.drop(*made)
                for table in made:
                    if table.parents == SCRATCH:
                        del self._tables[table.name]

    @contextmanager
    def joins_as_written(self) -> Iterator[None]:
        """Plan joins in their written order, with the hash table on the right.

        For kernels whose sizes the optimizer cannot estimate: its choice can cost tenfold. Their
        small tables are costly by the row, so those are scanned by every thread.
        """
        if self._joins_as_written:
            yield
            return
        self.tune("engine/join_planning", as_written=True)
        self._joins_as_written = True
        try:
            yield
        finally:
            self._joins_as_written = False
            with suppress(StepError):
                self.tune("engine/join_planning", as_written=False)

    def _free_name(self, template: str, name: str | None) -> str:
        wanted = self._prefix + (name or template.rpartition("/")[2])
        numbered = (wanted if number == 1 else f"{wanted}_{number}" for number in count(1))
        return next(each for each in numbered if each not in self._tables)

    def _render(
        self, template: str, params: dict[str, object], home: tuple[str, ...] | None = None
    ) -> str:
        return templates.render(template, params, home)

    def _create(self, table: Table, template: str, params: dict[str, object]) -> Table:
        return self._make(table, template, self._render(template, params), "table")

    def _make(
        self, table: Table, template: str, select: str, kind: Literal["table", "view"]
    ) -> Table:
        temporary = "temporary " if table.parents[0] == "temp" else ""
        sql = f"create {temporary}{kind} {table} as\n{select}"
        rows = self._record(template, table, sql, kind)
        made = self._tables[table.name] = replace(table, rows=rows)
        return made

    def _record(
        self, template: str, table: Table | None, sql: str, kind: Literal["table", "view"] = "table"
    ) -> int:
        started = time.perf_counter()
        result = self.session.run(template, sql, _all_rows)
        rows: int | None = result[0][0] if result else None
        self._log(template, table, sql, rows, started, kind)
        return rows or 0

    def _fetch(self, template: str, sql: str) -> list[tuple[Any, ...]]:
        started = time.perf_counter()
        rows = self.session.run(template, sql, _all_rows)
        self._log(template, None, sql, len(rows), started)
        return rows

    def _log(
        self,
        template: str,
        table: Table | None,
        sql: str,
        rows: int | None,
        started: float,
        kind: Literal["table", "view"] = "table",
    ) -> None:
        seconds = time.perf_counter() - started
        sql = self.session.masked(sql)
        if table is None:
            self.steps.append(Step(template, None, None, "", sql, rows, seconds))
        else:
            storage: Literal["table", "view", "scratch"]
            storage = kind if table.parents == (self.schema,) else "scratch"
            meaning = templates.description(template)
            self.steps.append(Step(template, table.name, storage, meaning, sql, rows, seconds))


def first_steps(steps: list[Step]) -> dict[str, Step]:
    """The step that made each kept table or view, by its name."""
    made: dict[str, Step] = {}
    for step in steps:
        if step.table_name and step.storage != "scratch":
            made.setdefault(step.table_name, step)
    return made


def _all_rows(result: duckdb.DuckDBPyConnection) -> list[tuple[Any, ...]]:
    return result.fetchall()
