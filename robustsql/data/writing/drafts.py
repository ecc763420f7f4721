"""Hidden folders in which files are written, and the removal of those that a kill left behind."""

import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

PREFIX = ".robustsql-"
LOCK_NAME = ".robustsql-lock"
# A folder with no draft in it may be so new that its maker has yet to lock it.
LOCKING_SECONDS = 60


@contextmanager
def draft_folder(parent: Path) -> Iterator[Path]:
    for folder in parent.glob(PREFIX + "[a-z0-9_]" * 8):
        _remove_if_abandoned(folder)
    with ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix=PREFIX, dir=parent)))
        # Where files cannot be locked, no one can take the folder for abandoned either.
        with suppress(sqlite3.Error):
            cleanup.enter_context(_locked(folder))
        yield folder


def _remove_if_abandoned(folder: Path) -> None:
    with suppress(sqlite3.Error, OSError):
        has_draft = any(not each.name.startswith(LOCK_NAME) for each in folder.iterdir())
        is_old = time.time() - folder.stat().st_mtime > LOCKING_SECONDS
        if (has_draft or is_old) and not folder.is_symlink():
            with _locked(folder):
                pass
            shutil.rmtree(folder)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """SQLite has Python's one lock that works on every system, and ends with its process."""
    with closing(sqlite3.connect(folder.absolute() / LOCK_NAME, timeout=0)) as lock:
        lock.execute("begin exclusive")
        yield
