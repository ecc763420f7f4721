"""Opens a workspace for as long as one command needs it: DuckDB locks the file meanwhile."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from robustsql.engine import Executor
from robustsql.engine.session import Session
from robustsql.errors import RobustSQLError

FORMAT_VERSION = 1


@contextmanager
def open_workspace(
    path: Path, *, to_write: bool, threads: int | None = None, memory_limit: str | None = None
) -> Iterator[Executor]:
    if not to_write and not path.exists():
        raise RobustSQLError(f"There is no workspace at {path}. Name yours with --db.")
    spill_folder = path.with_name(f"{path.name}.spill-{secrets.token_hex(4)}")
    session = Session(spill_folder, threads, memory_limit)
    try:
        sql = Executor(session)
        sql.execute("workspace/attach", path=path, to_write=to_write, is_new=not path.exists())
        _check_catalog(sql, path, to_write)
        yield sql
    finally:
        session.close()


def _check_catalog(sql: Executor, path: Path, to_write: bool) -> None:
    if not sql.value("workspace/has_catalog"):
        if not to_write:
            raise RobustSQLError(f"{path} holds no robustsql runs. Name the workspace with --db.")
        sql.execute("workspace/create_catalog", format_version=FORMAT_VERSION)
    elif (version := sql.value("workspace/format_version")) > FORMAT_VERSION:
        raise RobustSQLError(
            f"{path} has format {version}, and this robustsql reads up to {FORMAT_VERSION}. "
            "Upgrade robustsql, or name another workspace with --db."
        )
