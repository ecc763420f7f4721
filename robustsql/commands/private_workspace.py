"""A workspace for work that is no run, such as building the demo's shop."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from robustsql.engine import Executor
from robustsql.workspace.connect import open_workspace


@contextmanager
def private_workspace() -> Iterator[Executor]:
    with (
        tempfile.TemporaryDirectory(prefix="robustsql-") as folder,
        open_workspace(Path(folder) / "private.duckdb", to_write=True) as sql,
    ):
        yield sql
