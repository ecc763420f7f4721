"""Opens a workspace for as long as one command needs it: DuckDB locks the file meanwhile."""

import glob
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from robustsql.engine import Executor
from robustsql.engine.session import Session
from robustsql.errors import ResourceError, RobustSQLError, StepError

FORMAT_VERSION = 1
SPILL_TAG_BYTES = 4


@contextmanager
def open_workspace(
    path: Path, *, to_write: bool, threads: int | None = None, memory_limit: str | None = None
) -> Iterator[Executor]:
    """If the block fails before the workspace has had a run, no trace of the attempt stays."""
    is_new = _is_new(path, to_write)
    # DuckDB would take a relative name such as "md:shop" for the address of a service.
    file = path.resolve()
    spill_folder = file.with_name(f"{file.name}.spill-{os.urandom(SPILL_TAG_BYTES).hex()}")
    session = Session(spill_folder, threads, memory_limit)
    sql = Executor(session)
    is_first_use = is_unused = False
    try:
        _attach(sql, file, to_write, is_new)
        is_first_use = not _has_catalog(sql, path, to_write)
        if is_first_use:
            sql.execute("workspace/create_catalog", format_version=FORMAT_VERSION)
        elif to_write:
            _remove_old_spill_folders(file)
        yield sql
    except Exception:
        is_unused = is_first_use and _drop_empty_catalog(sql)
        raise
    finally:
        session.close()
        shutil.rmtree(spill_folder, ignore_errors=True)
        if is_new and is_unused:
            file.unlink()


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
        sql.execute("workspace/attach", path=file, to_write=to_write, is_new=is_new)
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


def _has_catalog(sql: Executor, path: Path, to_write: bool) -> bool:
    if not sql.value("workspace/has_catalog"):
        if not to_write:
            raise RobustSQLError(f"{path} holds no robustsql runs. Name the workspace with --db.")
        return False
    if (version := sql.value("workspace/format_version")) > FORMAT_VERSION:
        raise RobustSQLError(
            f"{path} has format {version}, and this robustsql reads up to {FORMAT_VERSION}. "
            "Upgrade robustsql, or name another workspace with --db."
        )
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
