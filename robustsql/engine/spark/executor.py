"""The executor for Spark. Each table is a folder of Parquet files, which outlives any executor."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, Literal

from pyspark.sql import DataFrame, SparkSession

from robustsql.engine import Executor, Table, UserSQL, templates
from robustsql.engine.abilities import Abilities
from robustsql.engine.executor import SCRATCH
from robustsql.engine.folders import Folder
from robustsql.engine.session import Session, check_encodable
from robustsql.engine.spark.cluster import SPARK_ERRORS, explained
from robustsql.engine.spark.stages import Plan, Stage
from robustsql.engine.spark.translation import Relation, translated
from robustsql.engine.spark.types import duckdb_types, python_value
from robustsql.errors import RobustSQLError, StepError

# Enough that some are likely to run on each machine of a small cluster.
TRIAL_TASKS = 8


@dataclass(frozen=True)
class _View:
    table: Table
    template: str
    select: str


class SparkExecutor(Executor):
    """The workspace gets a view of each kept table, so that it reads them where they lie."""

    abilities = Abilities(
        engine="Spark",
        # Its widest integer is a BIGINT.
        word_bits=63,
        # A cluster spreads a batch over its executors, and spills what they cannot hold.
        batch_scale=64,
        spills_lists=True,
        keeps_row_order=False,
        has_bit_strings=False,
        reshapes_cells=False,
        is_in_process=False,
    )

    def __init__(
        self,
        session: Session,
        schema: str,
        keep_all: bool,
        spark: SparkSession,
        folder: Folder,
        tag: str,
    ) -> None:
        super().__init__(session, schema, keep_all)
        self.spark = spark
        self.folder: Folder = folder
        self.scratch_folder = folder / "scratch"
        self._workspace = Executor(session)
        self.tag = tag
        # Temporary views share one namespace with the user's own, and with other runs.
        self._view_prefix = f"r{tag}_"
        self._temporary_views: set[str] = set()
        self._relations: dict[str, Relation] = {}
        self._folders: dict[str, Folder] = {}
        self._stage_folders: list[Folder] = []
        self._views: dict[str, _View] = {}
        self._numbers: Iterator[int] = count(1)

    def append(self, table: Table, template: str, /, **params: object) -> Table:
        grown = self._write(table, template, self._render(template, params), is_new=False)
        # A view holds the list of files that it was made with.
        for name in self._views:
            self._relations.pop(name, None)
        return grown

    def drop(self, *tables: Table) -> None:
        for table in tables:
            if table.parents == SCRATCH and table.name in self._folders:
                del self._relations[table.name]
                self.remove(self._folders.pop(table.name))

    def tune(self, template: str, /, **params: object) -> None:
        """Spark plans each stage from the sizes that the last one had."""

    def columns(self, table: Table) -> dict[str, str]:
        return dict(self._relation(table.name).columns)

    def register(self, name: str, data: object) -> Table:
        assert isinstance(data, DataFrame)
        name = f"{name}_{next(self._numbers)}"
        with explained("spark/register"):
            self._relations[name] = self._named(data, self._view_prefix + name)
        return Table(("temp", "main"), name)

    def view_of(self, table: Table) -> str:
        """The name by which Spark knows a table."""
        return self._relation(table.name).view

    def stored_rows(self, folder: Folder) -> int:
        """From the files' footers, which takes no job, and counts no retried task twice."""
        return int(self._workspace.value("engine/spark/row_count", files=folder.files))

    def remove(self, folder: Folder) -> None:
        try:
            folder.remove()
        except (OSError, ValueError):
            left = self.scratch_folder if self.scratch_folder.holds(folder) else folder
            self.note(f"This machine could not remove {left}. Remove it yourself.")

    def check_shared(self, folder: Folder, flag: str) -> None:
        """Write a trial there. A folder that each machine has its own of would lose rows."""
        with explained("spark/trial"):
            self.spark.range(TRIAL_TASKS, numPartitions=TRIAL_TASKS).write.parquet(folder.uri)
        try:
            cause = "" if self.stored_rows(folder) == TRIAL_TASKS else "Rows are missing."
        except StepError as error:
            cause = str(error)
        if cause:
            raise RobustSQLError(
                f"This machine cannot read what Spark wrote in {folder}. {cause} Choose a "
                f"{flag} that it shares with every executor."
            )

    def finish(self) -> None:
        """Write the kept views out too, so that any engine finds every table of the run."""
        for view in list(self._views.values()):
            if view.table.parents == (self.schema,):
                self._write(view.table, view.template, view.select)
                del self._views[view.table.name]

    def drop_views(self) -> None:
        with suppress(*SPARK_ERRORS):
            for name in self._temporary_views:
                self.spark.catalog.dropTempView(name)

    def _render(
        self, template: str, params: dict[str, object], home: tuple[str, ...] | None = None
    ) -> str:
        """Every table keeps its whole name, by which the translation finds it."""
        return templates.render(template, {"on_spark": True, **params})

    def _make(
        self, table: Table, template: str, select: str, kind: Literal["table", "view"]
    ) -> Table:
        if kind == "table":
            return self._write(table, template, select)
        self._views[table.name] = _View(table, template, select)
        self._tables[table.name] = table
        return table

    def _fetch(self, template: str, sql: str) -> list[tuple[Any, ...]]:
        plan = self._plan(sql)
        sql, started = plan.statements(), time.perf_counter()
        with explained(template, sql), self._stages_freed():
            rows = [tuple(map(python_value, row)) for row in self._frame(plan).collect()]
        self._log(template, None, sql, len(rows), started)
        return rows

    def _write(self, table: Table, template: str, select: str, is_new: bool = True) -> Table:
        plan, name = self._plan(select), table.name
        view, is_kept = self._view_prefix + name, table.parents == (self.schema,)
        if is_new:
            self._folders[name] = self.folder / name if is_kept else self._new_folder(name)
        folder = self._folders[name]
        head = f"create table {view} as" if is_new else f"insert into {view} by name"
        sql, started = plan.statements(head), time.perf_counter()
        with explained(template, sql), self._stages_freed():
            frame = self._frame(plan)
            if not is_new:
                frame = frame.to(self.spark.table(view).schema)
            self._relations[name] = self._named(self._stored(frame, folder), view)
        earlier = 0 if is_new else self._tables[name].rows
        made = self._tables[name] = replace(table, rows=self.stored_rows(folder))
        if is_new and is_kept:
            self._show_in_workspace(table, folder)
        self._log(template, table, sql, made.rows - earlier, started)
        return made

    def _show_in_workspace(self, table: Table, folder: Folder) -> None:
        query = templates.render("engine/spark/files", {"files": folder.files})
        self._workspace.execute("engine/spark/workspace_view", view=table, query=UserSQL(query))
        self.view_queries[table.name] = query

    def _plan(self, select: str) -> Plan:
        check_encodable(select)
        return translated(select, self._relation, f"{self._view_prefix}{next(self._numbers)}_")

    def _relation(self, name: str) -> Relation:
        """A view is made when it is first read, since many are read only in `finish`."""
        if name not in self._relations:
            view, started = self._views[name], time.perf_counter()
            plan, spark_name = self._plan(view.select), self._view_prefix + name
            sql = plan.statements(f"create temporary view {spark_name} as")
            with explained(view.template, sql):
                self._relations[name] = self._named(self._frame(plan), spark_name)
            self._log(view.template, Table(SCRATCH, name), sql, None, started)
        return self._relations[name]

    def _frame(self, plan: Plan) -> DataFrame:
        for stage in plan.stages:
            self._run_stage(stage)
        return self.spark.sql(plan.select)

    @contextmanager
    def _stages_freed(self) -> Iterator[None]:
        earlier = len(self._stage_folders)
        yield
        while len(self._stage_folders) > earlier:
            self.remove(self._stage_folders.pop())

    def _run_stage(self, stage: Stage) -> None:
        folder = self._new_folder("stage")
        self._stage_folders.append(folder)
        rounds = [folder / "0"]
        rows = self._stored(self.spark.sql(stage.select), rounds[0])
        schema = rows.schema
        while stage.again and self.stored_rows(rounds[-1]):
            self._named(rows, stage.view)
            rounds.append(folder / str(len(rounds)))
            rows = self._stored(
                self.spark.sql(stage.again).toDF(*schema.names).to(schema), rounds[-1]
            )
        if stage.again:
            rows = self.spark.read.schema(schema).parquet(*(each.uri for each in rounds))
        self._named(rows, stage.view)

    def _stored(self, frame: DataFrame, folder: Folder) -> DataFrame:
        frame.write.parquet(folder.uri, mode="append")
        return self.spark.read.schema(frame.schema).parquet(folder.uri)

    def _named(self, frame: DataFrame, view: str) -> Relation:
        frame.createOrReplaceTempView(view)
        self._temporary_views.add(view)
        return Relation(view, duckdb_types(frame.schema))

    def _new_folder(self, name: str) -> Folder:
        return self.scratch_folder / f"{next(self._numbers)}_{name}"
