"""Finds the user's code and runs it. Each kind takes two DataFrames, and gives back a third."""

import inspect
import sys
import tempfile
import traceback
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, redirect_stdout
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from robustsql.engine import Executor, Name, UserSQL
from robustsql.engine.session import Session
from robustsql.errors import ResourceError, RobustSQLError, unknown

if TYPE_CHECKING:
    from pandas import DataFrame

Function = Callable[["DataFrame", "DataFrame"], object]


@dataclass(frozen=True)
class SqlFile:
    """One SELECT. It runs in a database of its own, which holds the two tables and nothing else."""

    path: Path

    def __str__(self) -> str:
        return str(self.path)

    @property
    def name(self) -> str:
        return self.path.stem

    def check(self) -> None:
        _ = self._query

    def call(self, sql: Executor, train: "DataFrame", profiles: "DataFrame") -> object:
        query = self._query
        with _empty_database(*sql.row("recommending/models/own/limits")) as private:
            for name, rows in (("train", train), ("profiles", profiles)):
                private.execute(
                    "recommending/models/own/private_table",
                    name=Name(name),
                    rows=private.register(f"{name}_frame", rows),
                )
            private.execute("recommending/models/own/lock")
            with self._blamed():
                return private.frame("workspace/user_query", query=query)

    @cached_property
    def _query(self) -> UserSQL:
        try:
            text = _read(self.path).decode("utf-8-sig")
        except UnicodeDecodeError:
            raise RobustSQLError(f"The model {self} is not in UTF-8. Save it as that.") from None
        with _empty_database() as private, self._blamed():
            return private.checked_query(text)

    @contextmanager
    def _blamed(self) -> Iterator[None]:
        try:
            yield
        except ResourceError:
            raise
        except RobustSQLError as error:
            raise RobustSQLError(
                f"The model {self} failed. It must be one SELECT over the tables train and "
                f"profiles. {error}"
            ) from error


@dataclass(frozen=True)
class PythonFile:
    """A function of a file, which runs once, as a module."""

    path: Path
    name: str

    def __str__(self) -> str:
        return f"{self.path}:{self.name}"

    def check(self) -> None:
        _check_parameters(self, self._function)

    def call(self, sql: Executor, train: "DataFrame", profiles: "DataFrame") -> object:
        function = self._function
        with _importing_from(self.path.parent), _users_python(self):
            return function(train, profiles)

    @cached_property
    def _function(self) -> Function:
        source = _read(self.path)
        module = ModuleType(f"robustsql_model_{self.path.stem}")
        module.__file__ = str(self.path.absolute())
        # Dataclasses and pickle look a module up by its name.
        sys.modules[module.__name__] = module
        # An import would leave bytecode beside the file, and could run that after a quick edit.
        with _importing_from(self.path.parent), _users_python(self):
            exec(compile(source, module.__file__, "exec", dont_inherit=True), vars(module))
        functions: dict[str, Function] = {
            name: value for name, value in vars(module).items() if callable(value)
        }
        if self.name not in functions:
            raise RobustSQLError(f"{self.path}: {unknown('function', self.name, functions)}")
        return functions[self.name]


@dataclass(frozen=True)
class PythonFunction:
    """A function given in Python. A run's recorded options keep only its name."""

    name: str
    function: Function | None = None

    def __str__(self) -> str:
        return f"{self.name}()"

    def check(self) -> None:
        if self.function is None:
            raise RobustSQLError(
                f"The model {self} stands for a function that was given in Python. Give the "
                f"function itself, or its file, as FILE.py:{self.name}."
            )
        _check_parameters(self, self.function)

    def call(self, sql: Executor, train: "DataFrame", profiles: "DataFrame") -> object:
        assert self.function is not None
        with _users_python(self):
            return self.function(train, profiles)


Code = SqlFile | PythonFile | PythonFunction


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise RobustSQLError(f"Cannot read the model {path}: {error.strerror}.") from error


@contextmanager
def _empty_database(
    threads: int | None = None, memory_limit: str | None = None
) -> Iterator[Executor]:
    with (
        tempfile.TemporaryDirectory(prefix="robustsql-") as folder,
        closing(Session(Path(folder), threads, memory_limit)) as session,
    ):
        yield Executor(session)


def _check_parameters(code: Code, function: Callable[..., object]) -> None:
    try:
        inspect.signature(function).bind("train", "profiles")
    except (TypeError, ValueError) as error:
        raise RobustSQLError(
            f"The model {code} must take two arguments, train and profiles: {error}."
        ) from None


@contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    """Let a model import the files beside it, as a script can."""
    entry = str(folder.absolute())
    sys.path.insert(0, entry)
    try:
        yield
    finally:
        sys.path.remove(entry)


@contextmanager
def _users_python(code: Code) -> Iterator[None]:
    """Keep what the code prints out of the results, and say where it failed."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        files = [each.filename for each in frames if each.filename != __file__]
        # The last line of the user's own file, and not of a library that it called.
        lines = {each.filename: each.lineno for each in frames}
        where = f" at line {lines[files[0]]} of {Path(files[0]).name}" if files else ""
        raise RobustSQLError(
            f"The model {code} raised {type(error).__name__}{where}: {error}"
        ) from error
