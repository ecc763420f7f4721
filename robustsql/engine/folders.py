"""A folder of Parquet files, on a shared disk or in an object store."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Self

from robustsql.engine.templates import description
from robustsql.errors import RobustSQLError

if TYPE_CHECKING:
    from pyarrow.fs import FileSystem

# Spark and DuckDB would each read these as a pattern or an escape.
_NOT_PLAIN = re.compile(r"[*?\[\]{}\\%#]")
_URL = re.compile(r"([a-z][a-z0-9]+):(/+)(.*)", re.DOTALL)
# Their URLs may leave out the host. The others start with a bucket.
_HOSTLESS_SCHEMES = ("hdfs", "dbfs", "viewfs")
# A run's folder holds these too, so that any workspace can attach it.
CATALOG_TABLES = {
    name: description(f"engine/{name}") for name in ("robustsql_run", "robustsql_steps")
}


@dataclass(frozen=True)
class Folder:
    """`path` is an absolute path or a URL, as DuckDB takes it."""

    path: str

    @classmethod
    def named(cls, name: str | Path) -> Self:
        url = _URL.fullmatch(str(name))
        if not url or url[1] == "file":
            return cls(Path(f"/{url[3]}" if url else name).expanduser().resolve().as_posix())
        scheme, slashes, rest = url.groups()
        # `Path` folds the slashes of a URL into one.
        if scheme not in _HOSTLESS_SCHEMES or re.match(r"[^/]+:\d+/", rest):
            slashes = "//"
        elif isinstance(name, Path) and scheme != "dbfs":
            raise RobustSQLError(f"Give this folder with a host and port: {scheme}://host:8020/...")
        return cls(f"{scheme}:{slashes}{rest.rstrip('/')}")

    def __truediv__(self, name: str) -> "Folder":
        return Folder(f"{self.path}/{name}")

    def __str__(self) -> str:
        return self.path

    @property
    def is_local(self) -> bool:
        return not _URL.fullmatch(self.path)

    @property
    def uri(self) -> str:
        """Spark looks for a bare path on its default file system, which may be HDFS."""
        return f"file:{self.path}" if self.is_local else self.path

    @property
    def files(self) -> str:
        return f"{self.path}/*.parquet"

    def holds(self, other: "Folder") -> bool:
        return f"{other.path}/".startswith(f"{self.path}/")

    def check_plain(self, flag: str) -> None:
        if odd := _NOT_PLAIN.search(self.path):
            raise RobustSQLError(f"Spark would misread the {odd[0]} in {self}. Change {flag}.")

    def exists(self) -> bool:
        system, path = self._in_its_file_system()
        return bool(system.get_file_info(path).type.name != "NotFound")

    def remove(self) -> None:
        """Spark Connect cannot remove files, so this machine does."""
        if self.exists():
            system, path = self._in_its_file_system()
            system.delete_dir(path)

    def _in_its_file_system(self) -> tuple["FileSystem", str]:
        from pyarrow.fs import FileSystem

        system, path = FileSystem.from_uri(re.sub("^s3[an]:", "s3:", self.path))
        return system, path
