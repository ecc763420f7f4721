"""What a source may be on Spark: a catalog table, Parquet files or a Spark DataFrame."""

import glob
import os
from pathlib import Path

from robustsql.engine.folders import Folder
from robustsql.engine.urls import label_of, redacted
from robustsql.errors import RobustSQLError

OTHER_FORMATS = (".csv", ".tsv", ".txt", ".dat", ".json", ".jsonl", ".ndjson", ".xlsx", ".duckdb")
OTHER_SCHEMES = ("http", "https", "postgres", "postgresql", "mysql", "mariadb", "sqlite", "duckdb")


def check_spark_source(source: object) -> None:
    """Refuse what Spark is not asked to read, before a cluster is started for it."""
    if is_named(source):
        name = str(source)
        is_readable = not (
            name == "-"
            or name.partition(":")[0].lower() in OTHER_SCHEMES
            or _has_other_suffix(name)
            or (os.path.isfile(name) and not _is_parquet(Path(name)))  # noqa: PTH113
        )
    else:
        is_readable = hasattr(type(source), "createOrReplaceTempView")
    if not is_readable:
        raise RobustSQLError(
            f"On Spark, {label_of(source)} cannot be read. Give a catalog table, "
            "Parquet or a Spark DataFrame, or leave out --engine."
        )
    if _is_path(source):
        place = Folder.named(str(source))
        if place.is_local and not (os.path.lexists(place.path) or glob.glob(place.path)):  # noqa: PTH207
            raise RobustSQLError(f"There is no file or folder {place}.")


def check_destination(folder: Folder, source: object, flag: str) -> None:
    if redacted(folder.path) != folder.path:
        raise RobustSQLError(f"{flag} is recorded with the run, so it may hold no password.")
    folder.check_plain(flag)
    # Spark reads every file under a source's folder, so writing there would change the source.
    if _is_path(source) and Folder.named(str(source).partition("*")[0]).holds(folder):
        raise RobustSQLError(
            f"{folder} is inside the source, which is never changed. Change {flag}."
        )


def check_spark_output(path: Path, source: object) -> None:
    folder = Folder.named(path)
    check_destination(folder, source, "--out")
    check_free_folder(folder)


def check_free_folder(folder: Folder) -> None:
    try:
        is_taken = folder.exists()
    except (OSError, ValueError) as error:
        raise RobustSQLError(f"Cannot look at {folder}: {error}. Change --out.") from error
    if is_taken:
        raise RobustSQLError(f"{folder} exists, and a folder is never replaced. Change --out.")


def _has_other_suffix(name: str) -> bool:
    """Also under a suffix of compression, as in sales.csv.gz."""
    suffixes = Path(name.lower()).suffixes
    return suffixes[-1:] != [".parquet"] and any(each in OTHER_FORMATS for each in suffixes[-2:])


def _is_parquet(file: Path) -> bool:
    with file.open("rb") as opened:
        return opened.read(4) == b"PAR1"


def is_named(source: object) -> bool:
    return isinstance(source, str | os.PathLike)


def is_table_name(source: object) -> bool:
    """A folder is told from a table by a slash, so a name means the same in any working folder."""
    return isinstance(source, str) and "/" not in source and not source.endswith(".parquet")


def _is_path(source: object) -> bool:
    return is_named(source) and not is_table_name(source)
