"""Opens a workspace for as long as one command needs it: DuckDB locks the file meanwhile."""

import glob
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import duckdb

from robustsql.engine import Executor, Name, templates
from robustsql.engine.locks import LockedError, patiently
from robustsql.engine.session import Session
from robustsql.errors import ResourceError, RobustSQLError, StepError
from robustsql.options import PATH, Kind

FORMAT_VERSION = 1
SPILL_TAG_BYTES = 4
# A small table takes a whole block, which is 256 KB by default. Below 64 KB, DuckDB stops packing
# the bits of integers.
BLOCK_BYTES = 65_536
# What a command may attach beside the workspace.
_ATTACHED = ("scratch", "source", "latest")
# While `drop` rewrites a workspace on a full disk, its name is a link to a copy called this.
STAND_IN = "stand-in.duckdb"


@dataclass(frozen=True)
class OpenDatabase:
    """A workspace that the user holds open: the current database of their connection."""

    connection: duckdb.DuckDBPyConnection
    name: str
    file: Path | None

    def __fspath__(self) -> str:
        return str(self.file or ":memory:")

    __str__ = __fspath__

    def exists(self) -> bool:
        return True

    def absolute(self) -> Self:
        return self


Workspace = Path | OpenDatabase


def workspace_of(given: object) -> Workspace:
    if isinstance(given, OpenDatabase):
        return given
    if not isinstance(given, duckdb.DuckDBPyConnection):
        return PATH.parse(given)
    try:
        ((name, file),) = given.sql(templates.render("workspace/current_database", {})).fetchall()
    except duckdb.Error as error:
        raise RobustSQLError(f"Cannot use the connection in --db. {error}") from error
    return OpenDatabase(given, name, Path(file).absolute() if file else None)


WORKSPACE = Kind(
    PATH.metavar,
    PATH.expected,
    workspace_of,
    python_type=f"{PATH.python_type} | DuckDBPyConnection",
)


@contextmanager
def open_workspace(
    db: Workspace, *, to_write: bool, threads: int | None = None, memory_limit: str | None = None
) -> Iterator[Executor]:
    """If the block fails before the workspace has had a run, no trace of the attempt stays."""
    is_new = isinstance(db, Path) and _is_new(db, to_write)
    if isinstance(db, Path) and to_write:
        bring_back(db)
    # DuckDB would take a relative name such as "md:shop" for the address of a service.
    file = db.resolve() if isinstance(db, Path) else db.file
    beside = file or Path(tempfile.gettempdir(), "robustsql")
    spill_folder = beside.with_name(f"{beside.name}.spill-{os.urandom(SPILL_TAG_BYTES).hex()}")
    is_first_use = is_unused = False
    try:
        with ExitStack() as cleanup:
            cleanup.callback(shutil.rmtree, spill_folder, ignore_errors=True)
            if isinstance(db, Path):
                sql = Executor(Session(spill_folder, threads, memory_limit))
                cleanup.callback(sql.session.close)
                patiently(lambda: _attach(sql, beside, to_write, is_new))
            elif threads or memory_limit:
                raise RobustSQLError("Set --threads and --memory-limit on the connection itself.")
            else:
                sql = Executor(Session(spill_folder, host=db.connection))
                cleanup.callback(sql.session.close)
                cleanup.enter_context(_borrowed(sql, db))
            is_first_use = not _has_catalog(sql, db, to_write)
            if is_first_use:
                sql.execute("workspace/create_catalog", format_version=FORMAT_VERSION)
            elif to_write and file:
                _remove_old_spill_folders(file)
            try:
                yield sql
            except Exception:
                is_unused = is_first_use and _drop_empty_catalog(sql)
                raise
    finally:
        if is_new and is_unused:
            beside.unlink()


def set_aside(file: Path) -> Path:
    """The name of a workspace's file for as long as a copy stands in for it."""
    return file.with_name(f".{file.name}.robustsql-aside")


def bring_back(db: Path) -> None:
    """If a copy stands in for the workspace, write it over the old file and put that back."""
    copy, link = db.resolve(), db
    if copy.name != STAND_IN or not link.is_symlink():
        return
    while (following := link.parent / link.readlink()).is_symlink():
        link = following
    if not copy.exists():
        raise RobustSQLError(
            f"{link} is a link to {copy}, which is gone. A drop was cut short, and what is left of "
            f"the old file is {set_aside(link)}."
        )
    with ExitStack() as held:
        sql = held.enter_context(open_workspace(copy, to_write=True))
        sql.execute("workspace/checkpoint")
        try:
            # Closing the copy gives up the lock that keeps others out, so that comes last.
            whole = held.enter_context(copy.open("rb"))
            with set_aside(link).open("rb+") as file:
                shutil.copyfileobj(whole, file)
                file.truncate()
                os.fsync(file.fileno())
            Path(f"{link}.wal").unlink(missing_ok=True)
            set_aside(link).replace(link)
        except OSError as error:
            raise RobustSQLError(
                f"Cannot rewrite {link}: {error.strerror}. It is a link to {copy}, which has the "
                "runs. Move that file to a disk with room."
            ) from error
        # While it is locked, so that a command that waits for it cannot start on it.
        copy.unlink()
        with suppress(OSError):
            copy.parent.rmdir()


def check_format(version: int, holder: object) -> None:
    if version > FORMAT_VERSION:
        raise RobustSQLError(
            f"{holder} has format {version}, and this robustsql reads up to {FORMAT_VERSION}. "
            "Upgrade robustsql."
        )


@contextmanager
def _borrowed(sql: Executor, db: OpenDatabase) -> Iterator[None]:
    """Work among the user's databases, and leave them as they were."""
    if odd := sql.rows("workspace/odd_settings"):
        raise RobustSQLError(f"The connection's {odd[0][0]} would change the answer. Reset it.")

    def attached() -> list[str]:
        return [name for (name,) in sql.rows("workspace/databases") if name.lower() in _ATTACHED]

    def borrow() -> None:
        if taken := attached():
            holder = f"The connection has a database called {taken[0]}, a name that robustsql needs"
            raise LockedError(holder, "Detach it, or run one command at a time.", "workspace", "")
        sql.execute("workspace/borrow", database=Name(db.name))

    patiently(borrow)
    sql.session.database = db.name
    try:
        yield
    finally:
        with suppress(StepError):
            sql.execute("workspace/give_back", names=[Name(name) for name in attached()])


def _is_new(path: Path, to_write: bool) -> bool:
    if "\\" in path.as_posix():
        raise RobustSQLError(f"DuckDB would read the \\ in {path} as a /. Choose another --db.")
    try:
        exists = path.exists()
    except OSError as error:
        raise RobustSQLError(f"Cannot open {path}: {error.strerror}. Change --db.") from error
    if exists and not path.is_file():
        raise RobustSQLError(f"{path} is not a file. Name a DuckDB file with --db.")
    if not exists and not to_write:
        raise RobustSQLError(f"There is no workspace at {path}. Name yours with --db.")
    if not path.parent.is_dir():
        raise RobustSQLError(f"There is no folder {path.parent}. Make it, or change --db.")
    return not exists


def _attach(sql: Executor, file: Path, to_write: bool, is_new: bool) -> None:
    try:
        sql.execute(
            "workspace/attach", path=file, to_write=to_write, is_new=is_new, block_bytes=BLOCK_BYTES
        )
    except StepError as error:
        if is_new and isinstance(error, ResourceError):
            # Half a header would make every later attempt fail too.
            file.unlink(missing_ok=True)
        if "not a valid DuckDB database file" not in str(error):
            raise
        raise RobustSQLError(
            f"{file} is not a DuckDB file. --db names the workspace, where runs are kept: "
            "give it a DuckDB file, or a name that is free."
        ) from error


def _has_catalog(sql: Executor, path: Workspace, to_write: bool) -> bool:
    if not sql.value("workspace/has_catalog"):
        if not to_write:
            raise RobustSQLError(f"{path} holds no robustsql runs. Name the workspace with --db.")
        return False
    check_format(sql.value("workspace/format_version"), path)
    return True


def _remove_old_spill_folders(file: Path) -> None:
    """Only a killed process leaves one: a live one would hold a lock that kept this one out.

    The folders for copies of a source start with the same name.
    """
    pattern = f"{glob.escape(file.name)}.spill-{'[0-9a-f]' * 2 * SPILL_TAG_BYTES}*"
    for folder in file.parent.glob(pattern):
        shutil.rmtree(folder, ignore_errors=True)


def _drop_empty_catalog(sql: Executor) -> bool:
    with suppress(StepError):
        if not sql.rows("workspace/runs"):
            sql.execute("workspace/drop_catalog")
            return True
    return False
