"""Throwaway files, for tests and benchmarks."""

import tempfile
from functools import cache
from pathlib import Path


@cache
def _temporary_folder() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="robustsql-")


def fresh_path(suffix: str = ".duckdb") -> Path:
    """A name for an input or a workspace, which is removed when the process ends."""
    return Path(tempfile.mkdtemp(dir=_temporary_folder().name)) / f"file{suffix}"
