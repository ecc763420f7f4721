"""What the name of a source says: its files, and their format."""

import glob
import os
import re
from fnmatch import fnmatch
from pathlib import Path, PurePath

from robustsql.data.reading.streams import STANDARD_INPUT
from robustsql.engine.lakes import format_of, local_listing
from robustsql.engine.urls import local_path
from robustsql.errors import RobustSQLError, unknown

COMPRESSION_SUFFIXES = (".gz", ".bz2", ".xz", ".zst", ".zip")
DUCKDB_SUFFIXES = (".duckdb", ".ddb")
SHEET_SUFFIXES = (".xlsx", ".xlsm")
_KINDS_BY_SUFFIX = {
    **dict.fromkeys(DUCKDB_SUFFIXES, "duckdb"),
    ".parquet": "parquet",
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), "json"),
    **dict.fromkeys(SHEET_SUFFIXES, "sheet"),
}
_KINDS_BY_START = {
    "parquet": rb"PAR1",
    "sqlite": rb"SQLite format 3\0",
    "duckdb": rb".{8}DUCK.{1,4}\0\0\0",
    "json": rb'\s*(\[\s*)?\{\s*"',
    "sheet": rb"PK\x03\x04.*(\[Content_Types\]|_rels/|docProps/|xl/)",
}
_OTHER_BINARY = rb"\xd0\xcf\x11\xe0|PK\x03\x04|\x1f\x8b|ARROW1|%PDF|\x89PNG|\x80[\x02-\x05]"


def file_kind(path: Path) -> str:
    """One of duckdb, sqlite, parquet, json, sheet and text."""
    if kind := _KINDS_BY_SUFFIX.get(format_suffix(path)):
        return kind
    if path.suffix.lower() in COMPRESSION_SUFFIXES:
        return "text"
    with path.open("rb") as file:
        start = file.read(64)
    for kind, pattern in _KINDS_BY_START.items():
        if re.match(pattern, start, re.DOTALL):
            return kind
    if re.match(_OTHER_BINARY, start):
        raise RobustSQLError(
            "The source is packed, or in a format that robustsql does not read. "
            "Unpack it, or save it as CSV, Parquet or xlsx."
        )
    return "text"


def format_suffix(path: PurePath) -> str:
    """The suffix that names the format: `.csv` for `SALES.CSV.gz`."""
    is_compressed = path.suffix.lower() in COMPRESSION_SUFFIXES
    return (path.with_suffix("") if is_compressed else path).suffix.lower()


def is_marker_file(path: PurePath) -> bool:
    """Whether Spark or Hadoop left this beside the data, to say that its writing ended."""
    return path.name.startswith(("_SUCCESS", "_committed_", "_started_")) or path.suffix == ".crc"


def matching_files(source: str | os.PathLike[str]) -> list[Path]:
    """The file of this name, or else those that it matches as a pattern."""
    path = Path(source).expanduser()
    if path.is_dir():
        raise RobustSQLError(f"{path} is a folder. Name a file, or a pattern: '{path / '*.csv'}'.")
    if path.exists():
        return [path]
    matches = map(Path, glob.glob(str(path), recursive=True))  # noqa: PTH207
    if files := sorted(each for each in matches if each.is_file() and not is_marker_file(each)):
        return files
    beside = sorted(path.parent.glob("[!.]*"))
    raise unknown("file", source, (str(each) for each in beside if each.is_file()))


def named_files(source: object) -> list[Path]:
    """The files on this machine that a source names or matches. There may be none."""
    if (pattern := _pattern(source)) is None:
        return []
    files = {pattern, *map(Path, glob.glob(str(pattern), recursive=True))}  # noqa: PTH207
    return sorted(filter(os.path.isfile, files))


def _pattern(source: object) -> Path | None:
    if not isinstance(source, str | os.PathLike):
        return None
    name = "/dev/stdin" if source == STANDARD_INPUT else os.fspath(source)
    return Path(local_path(name) or name).expanduser()


def overwritten_input(path: Path) -> RobustSQLError:
    return RobustSQLError(
        f"{path} is part of the input, which is never changed. Choose another --out."
    )


def would_be_read(source: object, path: Path) -> bool:
    """Whether a source names this file, by any link, or would match it once it is written."""
    if (pattern := _pattern(source)) is None:
        return False
    if path.exists() and any(each.samefile(path) for each in named_files(source)):
        return True
    wanted, given = path.resolve(), pattern.resolve()
    # A source that is a folder is a Delta or an Iceberg table.
    if given in wanted.parents and format_of(given.as_posix(), local_listing):
        return True
    if "**" in given.parts:
        return fnmatch(str(wanted), str(given).replace(f"**{os.sep}", "*"))
    return wanted == given or wanted.match(str(given))
