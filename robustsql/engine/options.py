"""The options that choose where a command's SQL runs."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.util import find_spec

from robustsql.engine import Executor
from robustsql.engine.folders import Folder
from robustsql.engine.spark.checks import (
    check_destination,
    check_spark_output,
    check_spark_source,
    is_table_name,
)
from robustsql.engine.urls import masks, redacted
from robustsql.errors import RobustSQLError
from robustsql.options import Kind, Option, flag_of, one_of, option, optional, text

SPARK_OPTIONS = ("spark", "location", "schema")
DUCKDB_OPTIONS = ("threads", "memory_limit", "separator", "encoding", "header", "skip_lines")
INPUTS = ("source", "names", "labels", "profiles", "carts")


def _address(value: object) -> object:
    is_url = isinstance(value, str) and re.match(r"(sc|spark|k8s)://|(local|yarn)\b", value)
    if not (is_url or hasattr(value, "createDataFrame")):
        raise ValueError
    return value


@dataclass(kw_only=True)
class EngineChoice:
    """Goes before `RunOptions` among a command's bases."""

    engine: Option[str] = option(one_of("duckdb", "spark"), "duckdb", "What runs the SQL.")
    spark: Option[object] = optional(
        Kind(
            "URL",
            "a URL such as sc://host, spark://host:7077, yarn or local[2]",
            _address,
            python_type="object",
        ),
        "A Spark master, or Spark Connect (sc://).",
    )
    location: Option[str | None] = optional(text("FOLDER"), "Where Spark writes the run's tables.")
    schema: Option[str | None] = optional(text("NAME"), "List them in this Spark schema.")

    @property
    def _on_spark(self) -> bool:
        return self.engine == "spark"

    @property
    def is_in_process(self) -> bool:
        """As in `Abilities`, for a refusal that comes before the engine starts."""
        return not self._on_spark

    @property
    def has_own_storage(self) -> bool:
        """Whether the engine reads and writes by itself, and so checks --out by itself too."""
        return self._on_spark

    def check(self) -> None:
        super().check()  # type: ignore[misc]
        unused, engine = (DUCKDB_OPTIONS, "duckdb") if self._on_spark else (SPARK_OPTIONS, "spark")
        for name in unused:
            if vars(self).get(name):
                raise RobustSQLError(f"{flag_of(name)} needs --engine {engine}.")
        if self._on_spark:
            self._check_for_spark()

    def _check_for_spark(self) -> None:
        if not (self.location or self.schema):
            raise RobustSQLError("Say where Spark writes the run: give --location or --schema.")
        # In a schema, two underscores part the run's name from the table's.
        if (run := vars(self)["run"]) and not re.fullmatch("[A-Za-z](_?[A-Za-z0-9])*", run):
            raise RobustSQLError("On Spark, --run is a letter, then letters, digits and single _.")
        if self.location:
            check_destination(Folder.named(self.location), vars(self)["source"], "--location")
        for name in INPUTS:
            if (given := vars(self).get(name)) is not None:
                check_spark_source(given)
        if out := vars(self).get("out"):
            check_spark_output(out, vars(self)["source"])
        if not all(map(find_spec, ("pyspark", "sqlglot", "pyarrow"))):
            raise RobustSQLError("--engine spark needs an extra. Install robustsql with [spark].")

    def recorded(self) -> dict[str, object]:
        """A session has no address to repeat, and an address may hold a token."""
        recorded: dict[str, object] = super().recorded()  # type: ignore[misc]
        if not self._on_spark:
            return {name: recorded[name] for name in recorded if name not in vars(EngineChoice)}
        return {**recorded, "spark": redacted(self.spark) if isinstance(self.spark, str) else None}

    @contextmanager
    def executor(self, workspace: Executor, name: str) -> Iterator[Executor]:
        if not self._on_spark:
            with super().executor(workspace, name) as sql:  # type: ignore[misc]
                yield sql
            return
        from robustsql.engine.spark.runs import Destination, spark_run

        if isinstance(self.spark, str):
            workspace.session.masks.update(masks(self.spark))
        run, may_replace, keep_all = (vars(self)[each] for each in ("run", "replace", "keep_all"))
        destination = Destination(run or name, self.location, self.schema, may_replace)
        try:
            with spark_run(workspace, name, keep_all, self.spark, destination) as sql:
                yield sql
        except RobustSQLError as error:
            error.args = (workspace.session.masked(str(error)),)
            raise


def names_a_table(engine: object, source: object) -> bool:
    """Whether this engine would look for the source in its catalog, and not among files."""
    return str(engine).lower() == "spark" and is_table_name(source)
