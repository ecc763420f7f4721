"""Holds on to a source that can be read only once, since `hide` reads its source twice."""

import os
import shutil
import sys
import tempfile
import weakref
from pathlib import Path
from typing import IO

from robustsql.errors import RobustSQLError

STANDARD_INPUT = "-"


class Spool(os.PathLike[str]):
    """A private copy of a stream, which goes when this object does."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._folder = tempfile.mkdtemp(prefix="robustsql-")
        weakref.finalize(self, shutil.rmtree, self._folder, ignore_errors=True)
        with Path(self).open("wb") as copy:
            shutil.copyfileobj(stream, copy)

    def __fspath__(self) -> str:
        return str(Path(self._folder, "input"))


def rereadable(source: object) -> object:
    if not isinstance(source, str | os.PathLike):
        read_all = getattr(type(source), "read_all", None)
        return read_all(source) if read_all else source
    if source == STANDARD_INPUT:
        if sys.stdin is None or sys.stdin.isatty():
            raise RobustSQLError("Nothing is piped in. Name a file in place of '-'.")
        return Spool(sys.stdin.buffer)
    if isinstance(source, str) and "://" in source:
        return source
    if Path(source).is_fifo():
        with Path(source).open("rb") as pipe:
            return Spool(pipe)
    return source
