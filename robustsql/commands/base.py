"""Turns a command's options and body into a function that records a run."""

import inspect
import os
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path
from typing import Any, Generic, ParamSpec, TypeVar

from robustsql.data.writing.output import input_files
from robustsql.engine import Executor
from robustsql.engine.locks import WAIT, waiting
from robustsql.engine.options import EngineChoice
from robustsql.errors import ResourceError, RobustSQLError, StepError, unknown
from robustsql.options import (
    Kind,
    Option,
    one_of,
    option,
    optional,
    options_of,
    switch,
    text,
    whole_number,
)
from robustsql.workspace import DEFAULT_PATH, catalog
from robustsql.workspace.connect import WORKSPACE, OpenDatabase, Workspace, open_workspace
from robustsql.workspace.records import STOPPED, find_run
from robustsql.workspace.run import Run, Summary


def _memory_size(value: object) -> str:
    if not re.fullmatch(r"\d+(\.\d+)? ?[KMGT]i?B", str(value), re.IGNORECASE):
        raise ValueError
    return str(value)


MEMORY_SIZE = Kind("SIZE", "a size such as 4GB", _memory_size)


@dataclass(kw_only=True)
class RunOptions:
    """The options of every command that makes a run."""

    db: Option[Workspace] = option(WORKSPACE, DEFAULT_PATH, "The workspace, where runs are kept.")
    run: Option[str | None] = optional(text("NAME"), "Name the run's schema.")
    replace: Option[bool] = switch("Replace a run or an output file of the same name.")
    allow_empty: Option[bool] = switch("Let an empty result replace a run whose result has rows.")
    wait: Option[Fraction | None] = WAIT
    keep_all: Option[bool] = switch("Keep the scratch tables too.")
    seed: Option[int] = option(whole_number(0), 0, "The seed of every random draw.")
    threads: Option[int | None] = optional(whole_number(1, 1024), "Use this many threads.")
    memory_limit: Option[str | None] = optional(MEMORY_SIZE, "Spill to disk past this size.")
    format: Option[str] = option(one_of("table", "csv", "json"), "table", "How results print.")

    def check(self) -> None:
        """Refuse options that clash, before any work. An override calls `super().check()`."""

    @contextmanager
    def executor(self, workspace: Executor, name: str) -> Iterator[Executor]:
        """What runs the steps of the run of this name, which the block ends."""
        yield Executor(workspace.session, name, self.keep_all)

    @property
    def outputs(self) -> list[Path]:
        """The files that the command writes: `out`, and any whose name ends in `_out`."""
        given = (getattr(self, name) for name in dir(self) if name.rpartition("_")[2] == "out")
        return [each for each in given if isinstance(each, Path)]

    def after_run(self, run: Run) -> None:
        """Do what needs the run finished, and its workspace closed."""

    def recorded(self) -> dict[str, object]:
        """The options as the catalog keeps them: JSON values that parse back to the same."""
        return {each.name: _as_json(getattr(self, each.name)) for each in options_of(type(self))}


@dataclass(kw_only=True)
class EngineOptions(EngineChoice, RunOptions):
    """The options of a command that any engine can run."""


def _as_json(value: object) -> object:
    match value:
        case tuple():
            return [_as_json(each) for each in value]
        case Fraction():
            return float(value)
        case Path() | OpenDatabase():
            return os.fspath(value)
    return value


P = ParamSpec("P")
OptionsT = TypeVar("OptionsT", bound=RunOptions)


class Command(Generic[P]):
    """A function whose keywords are a command's options, and whose result is a `Run`."""

    def __init__(
        self, options: Callable[P, OptionsT], body: Callable[[Executor, OptionsT], Summary]
    ) -> None:
        self.options: Any = options
        self._body: Callable[[Executor, Any], Summary] = body
        self.__name__ = body.__name__
        self.__doc__ = inspect.getdoc(body)
        self.__signature__ = inspect.signature(options).replace(return_annotation=Run)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> Run:
        return self.execute(self.validated(*args, **kwargs))

    def validated(self, *args: P.args, **kwargs: P.kwargs) -> RunOptions:
        for keyword in kwargs:
            if keyword not in self.__signature__.parameters:
                raise unknown(f"{self.__name__} option", keyword, self.__signature__.parameters)
        try:
            self.__signature__.bind(*args, **kwargs)
        except TypeError as error:
            raise RobustSQLError(f"Cannot {self.__name__}: {error}.") from None
        options: RunOptions = self.options(*args, **kwargs)
        with waiting(options.wait):
            options.check()
        return options

    def execute(self, options: RunOptions) -> Run:
        with waiting(options.wait):
            run = self._record(options)
            options.after_run(run)
        return run

    def _record(self, options: RunOptions) -> Run:
        with open_workspace(
            options.db, to_write=True, threads=options.threads, memory_limit=options.memory_limit
        ) as workspace:
            workspace.session.outputs = options.outputs
            name = catalog.start_run(
                workspace, self.__name__, options.recorded(), options.run, options.replace
            )
            with ExitStack() as engine:
                try:
                    sql = engine.enter_context(options.executor(workspace, name))
                except BaseException:
                    catalog.drop_runs(workspace, [name])
                    raise
                summary = self._run_body(sql, options)
                if options.run not in (None, name):
                    summary = catalog.rename_run(sql, options.run or name, summary)
            record = find_run(workspace, options.run or name)
        return Run(record.name, options.db.absolute(), summary, record.started_at, options.wait)

    def _run_body(self, sql: Executor, options: RunOptions) -> Summary:
        try:
            with sql.progress(self.__name__):
                summary = self._body(sql, options)
                sql.finish()
        except BaseException as error:
            # After a full disk this fails too, and the run stays marked as interrupted.
            with suppress(RobustSQLError):
                _end_broken_run(sql, error)
            raise
        # The result of a command that writes a file is that file, which is in place by now.
        if options.run not in (None, sql.schema) and not (options.allow_empty or options.outputs):
            try:
                catalog.check_not_emptied(sql, options.run or "", summary)
            except RobustSQLError:
                catalog.drop_runs(sql, [sql.schema])
                raise
        read = (*input_files(options), *map(str, sql.session.indirect_inputs))
        return catalog.end_run(sql, "finished", replace(summary, input_files=read))


def _end_broken_run(sql: Executor, error: BaseException) -> None:
    """Keep a run that was cut short, and remove one that only refused its input."""
    if isinstance(error, StepError):
        is_refusal = sql.fingerprint is None and not isinstance(error, ResourceError)
    else:
        is_refusal = isinstance(error, RobustSQLError)
    if is_refusal and not (sql.has_collected or sql.keep_all):
        catalog.drop_runs(sql, [sql.schema])
    elif isinstance(error, Exception):
        catalog.end_run(sql, "failed", Summary(sql.session.masked(str(error))))
    else:
        catalog.end_run(sql, "interrupted", Summary(STOPPED))


def command(
    options: Callable[P, OptionsT],
) -> Callable[[Callable[[Executor, OptionsT], Summary]], Command[P]]:
    """Declare a command. The body's docstring is its help, and ends with an example."""
    return lambda body: Command(options, body)
