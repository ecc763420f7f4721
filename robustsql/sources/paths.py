"""What the name of a source says: its files, and their format."""

import glob
import os
from fnmatch import fnmatch
from pathlib import Path, PurePath

from robustsql.errors import RobustSQLError, unknown

COMPRESSION_SUFFIXES = (".gz", ".bz2", ".xz", ".zst", ".zip")
DUCKDB_SUFFIXES = (".duckdb", ".ddb")


def format_suffix(path: PurePath) -> str:
    """The suffix that names the format: `.csv` for `SALES.CSV.gz`."""
    is_compressed = path.suffix.lower() in COMPRESSION_SUFFIXES
    return (path.with_suffix("") if is_compressed else path).suffix.lower()


def matching_files(source: str | os.PathLike[str]) -> list[Path]:
    """The file of this name, or else those that it matches as a pattern."""
    path = Path(source).expanduser()
    if path.is_dir():
        raise RobustSQLError(f"{path} is a folder. Name a file, or a pattern: '{path / '*.csv'}'.")
    if path.exists():
        return [path]
    matches = map(Path, glob.glob(str(path), recursive=True))  # noqa: PTH207
    if files := sorted(each for each in matches if each.is_file()):
        return files
    beside = sorted(path.parent.glob("[!.]*"))
    raise unknown("file", source, (str(each) for each in beside if each.is_file()))


def would_be_read(source: object, path: Path) -> bool:
    """Whether a source names this file, by any link, or would match it once it is written."""
    if not isinstance(source, str | os.PathLike):
        return False
    pattern = Path(source).expanduser()
    files = [pattern, *map(Path, glob.glob(str(pattern), recursive=True))]  # noqa: PTH207
    if path.exists() and any(each.exists() and each.samefile(path) for each in files):
        return True
    wanted, given = path.resolve(), pattern.resolve()
    if "**" in given.parts:
        return fnmatch(str(wanted), str(given).replace(f"**{os.sep}", "*"))
    return wanted == given or wanted.match(str(given))
