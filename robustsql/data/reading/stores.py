"""Reads what lies in folders and object stores: Delta and Iceberg tables, and files at a URL."""

from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from robustsql.data.reading.databases import load_extension
from robustsql.data.reading.paths import is_marker_file
from robustsql.engine import Executor, Table, lakes
from robustsql.errors import RobustSQLError

ICEBERG_SNAPSHOT = ".metadata.json"
NAME_THE_TABLE = "Give that folder as the source, and choose its rows with --where."


@dataclass(frozen=True)
class Store:
    """This machine's disks, or an object store."""

    sql: Executor
    is_local: bool

    def listing(self, folder: str, pattern: str) -> list[str]:
        if self.is_local:
            return lakes.local_listing(folder, pattern)
        return remote_files(self.sql, f"{folder}/{pattern}")

    def lake_table(self, place: str) -> Table | None:
        """The current rows, if this is the folder of a lake's table or an Iceberg snapshot."""
        is_snapshot = place.endswith(ICEBERG_SNAPSHOT)
        name = "Iceberg" if is_snapshot else lakes.format_of(place, self.listing)
        if name is None:
            return None
        if name == "Hudi":
            raise RobustSQLError(f"{place} is a Hudi table. Read it from Spark's catalog.")
        if name == "Iceberg" and not (is_snapshot or self.listing(place, "metadata/version-hint*")):
            # The newest file may be of a commit that failed, or was rolled back.
            last = max(self.listing(place, lakes.MARKERS[name]))
            raise RobustSQLError(
                f"Only its catalog knows the current state of the Iceberg table {place}. "
                f"Give the file that the catalog calls metadata_location, such as {last}."
            )
        load_extension(self.sql, name.lower())
        return self.sql.scratch_view("data/reading/rows/lake_rows", format=name, place=place)

    def refuse_parts(self, files: list[str]) -> None:
        parquet = [each for each in files if each.lower().endswith(".parquet")]
        lakes.refuse_parts(parquet, self.listing, NAME_THE_TABLE)


def remote_files(sql: Executor, pattern: str) -> list[str]:
    found = (file for (file,) in sql.rows("data/reading/rows/remote_files", pattern=pattern))
    return [each for each in found if not each.endswith("/") and not is_marker_file(name_in(each))]


def name_in(url: str) -> PurePosixPath:
    return PurePosixPath(url.partition("?")[0])


def downloaded(sql: Executor, files: list[str], folder: Path) -> list[Path]:
    """Copies, whose names end as the files' do."""
    copies = [folder / f"{at}{''.join(name_in(x).suffixes[-2:])}" for at, x in enumerate(files)]
    for file, copy in zip(files, copies, strict=True):
        sql.execute("data/reading/rows/download", url=file, path=copy)
    return copies
