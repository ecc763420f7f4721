"""Writes files: whole or not at all, and never over the user's data."""

import gzip
import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, Literal, Protocol, Self

from robustsql.data.reading.databases import open_files
from robustsql.data.reading.paths import (
    COMPRESSION_SUFFIXES,
    DUCKDB_SUFFIXES,
    format_suffix,
    named_files,
    overwritten_input,
    would_be_read,
)
from robustsql.data.writing.drafts import draft_folder
from robustsql.engine import Executor, Name, Table
from robustsql.engine.locks import LockedError, patiently
from robustsql.engine.session import Session
from robustsql.errors import RobustSQLError, StepError
from robustsql.workspace.connect import Workspace
from robustsql.workspace.records import RunRecord
from robustsql.workspace.tables import portable

TABLE_SUFFIXES = (".csv", ".tsv", ".parquet", ".json", ".jsonl", ".ndjson", ".duckdb")


class Writing(Protocol):
    """The options of a command that writes a file."""

    @property
    def db(self) -> Workspace: ...
    @property
    def replace(self) -> bool: ...


@dataclass(frozen=True)
class AfterRun:
    """The options of a file that is made from a finished run, whose input it may not replace."""

    db: Workspace
    replace: bool
    source: object
    input_files: tuple[str, ...]

    @classmethod
    def of(cls, run: RunRecord, db: Workspace, replace: bool) -> Self:
        return cls(db, replace, run.options.get("source"), run.summary.input_files)


def input_files(options: Writing) -> tuple[str, ...]:
    """The files that a command reads, by names that hold in any working folder."""
    return tuple(str(file.resolve()) for each in _inputs(options) for file in named_files(each))


def _inputs(options: Writing) -> list[object]:
    given = {name: value for name, value in vars(options).items() if name not in ("out", "db")}
    return [
        given.get("source"),
        given.get("names"),
        *open_files(given.get("source")),
        *given.get("input_files", ()),
        *given.get("after", ()),
        *(value for value in given.values() if isinstance(value, Path)),
    ]


def check_output(
    path: Path, options: Writing, suffixes: Collection[str] | None = TABLE_SUFFIXES
) -> None:
    """Refuse, before any work, a file that may not be written. None allows every suffix."""
    if would_be_read(options.db, path):
        raise RobustSQLError(f"{path} is the workspace. Choose another --out.")
    for each in _inputs(options):
        if would_be_read(each, path):
            raise overwritten_input(path)
    if not path.parent.is_dir():
        raise RobustSQLError(f"There is no folder {path.parent}. Make it, or choose another --out.")
    if path.exists() and not path.is_file():
        raise RobustSQLError(f"{path} is not a plain file. Choose another --out.")
    if suffixes is not None:
        check_suffix(path, suffixes)
    if os.path.lexists(path) and not options.replace:
        raise RobustSQLError(f"{path} exists. Choose another --out, or add --replace.")
    if format_suffix(path) in DUCKDB_SUFFIXES:
        _wait_for_database(path)


def check_suffix(path: Path, suffixes: Collection[str] = TABLE_SUFFIXES) -> None:
    if format_suffix(path) not in suffixes:
        raise RobustSQLError(
            f"The name {path.name!r} gives no format. End --out with one of {', '.join(suffixes)}."
        )
    is_gzip_text = path.suffix == ".gz" and format_suffix(path) not in (".parquet", ".duckdb")
    if path.suffix.lower() in COMPRESSION_SUFFIXES and not is_gzip_text:
        raise RobustSQLError("Only text is written compressed, and as .gz. Choose another --out.")


def make_folder(folder: Path, flag: str) -> None:
    """`flag` is the option that named it."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise RobustSQLError(
            f"Cannot make the folder {folder}: {error.strerror}. Choose another {flag}."
        ) from error


@contextmanager
def atomic_file(path: Path) -> Iterator[Path]:
    """Give a draft of the same name to write, which becomes `path` only if the block ends well.

    To discard the draft without an error, delete it.
    """
    try:
        with draft_folder(path.parent) as folder:
            draft = folder / path.name
            yield draft
            if draft.exists():
                with draft.open("rb+") as written:
                    os.fsync(written.fileno())
                if path.exists():
                    draft.chmod(path.stat().st_mode)
                if format_suffix(path) in DUCKDB_SUFFIXES:
                    _wait_for_database(path)
                    # DuckDB would replay the old file's log onto the new one.
                    Path(f"{path}.wal").unlink(missing_ok=True)
                draft.replace(path)
    except OSError as error:
        raise RobustSQLError(f"Cannot write {path}: {error.strerror or error}.") from error


def _wait_for_database(path: Path) -> None:
    """Return once no one has this DuckDB file open, with all of its log written into it."""

    def open_and_close() -> None:
        with closing(Session(path.parent)) as session:
            try:
                Executor(session).execute("data/writing/output/settle", path=path.resolve())
            except StepError as error:
                # A file that does not open is in no one's hands.
                if isinstance(error, LockedError):
                    raise

    if path.exists():
        patiently(open_and_close)


def write_bytes(path: Path, pieces: Iterable[bytes]) -> None:
    """Write a whole file, compressed if its name says so."""
    with atomic_file(path) as draft, opened(draft, "wb") as file:
        file.writelines(pieces)


def opened(path: Path, mode: Literal["rb", "wb"]) -> BinaryIO | gzip.GzipFile:
    return gzip.GzipFile(path, mode, mtime=0) if path.suffix == ".gz" else path.open(mode)


def write_table(sql: Executor, table: Table, path: Path, name: str | None = None) -> None:
    """Write a table or view, in its own row order, in the format that the suffix names.

    `name` is what the table is called in a DuckDB file.
    """
    with atomic_file(path) as draft:
        copy_table(sql, table, draft, name)


def copy_table(sql: Executor, table: Table, path: Path, name: str | None = None) -> None:
    """`write_table` for a path that is a draft already."""
    suffix = format_suffix(path)
    if suffix in DUCKDB_SUFFIXES:
        sql.execute(
            "data/writing/output/database", table=table, path=path, name=Name(name or table.name)
        )
    else:
        rows = portable(sql, table) if suffix == ".parquet" else table
        sql.execute("data/writing/output/file", table=rows, path=path, suffix=suffix)
