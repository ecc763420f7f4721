"""The `fetch` command: MovieLens data sets, checked and kept in the user's cache."""

import http.client
import os
import shutil
import tempfile
import urllib.request
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from robustsql.commands.private_workspace import private_workspace
from robustsql.data.reading import RatingSource, load_ratings
from robustsql.data.writing.output import atomic_file, make_folder
from robustsql.errors import RobustSQLError, unknown

GROUPLENS = "https://files.grouplens.org/datasets/movielens"
TIMEOUT_SECONDS = 30
# Several times the largest file of any of the data sets.
MOST_BYTES = 100 * 2**20


@dataclass(frozen=True)
class DataSet:
    ratings_file: str
    titles_file: str
    readme_file: str
    # How many ratings, users and items the data set's own README says that it has.
    counts: dict[str, int]
    redistribution: str = "Do not redistribute it without permission."

    @property
    def files(self) -> tuple[str, ...]:
        """The ratings come last: once they are in the cache, the rest is too."""
        return (self.readme_file, self.titles_file, self.ratings_file)

    @property
    def terms(self) -> str:
        return (
            "MovieLens is from GroupLens Research at the University of Minnesota, for research\n"
            "use. Acknowledge it in publications (Harper and Konstan, 2015), and imply no\n"
            f"endorsement. Commercial use needs their permission.\n{self.redistribution}"
        )


DATA_SETS = {
    "ml-100k": DataSet(
        "u.data", "u.item", "README", {"ratings": 100_000, "users": 943, "items": 1_682}
    ),
    "ml-1m": DataSet("ratings.dat", "movies.dat", "README", {"ratings": 1_000_209, "users": 6_040}),
    # GroupLens replaces this one from time to time, so its size is not fixed.
    "ml-latest-small": DataSet(
        "ratings.csv", "movies.csv", "README.txt", {}, "Redistribute it only on the same terms."
    ),
}


def fetch(
    name: str,
    *,
    source: str | os.PathLike[str] | None = None,
    cache: str | os.PathLike[str] | None = None,
) -> Path:
    """Return the ratings file of a MovieLens data set, downloading it unless the cache has it.

    `source` stands in for GroupLens: the data set's zip file, its unpacked folder, or a URL.
    The terms of use are in the README beside the file.
    """
    if name not in DATA_SETS:
        raise unknown("data set", name, DATA_SETS)
    data_set = DATA_SETS[name]
    folder = (Path(cache or _user_cache()).expanduser() / name).absolute()
    ratings = folder / data_set.ratings_file
    if source is None and ratings.exists():
        _check(ratings, name, ratings, "Delete it, and fetch again.")
        return ratings

    origin = f"{GROUPLENS}/{name}.zip" if source is None else os.fspath(source)
    fix = f"Give --source a good copy of {name}.zip, or its unpacked folder."
    try:
        with tempfile.TemporaryDirectory(prefix="robustsql-") as temporary:
            staging = Path(temporary)
            _stage(origin, name, staging)
            if not (staging / ratings.name).exists():
                raise RobustSQLError(f"{origin} holds no {ratings.name}. {fix}")
            _check(staging / ratings.name, name, origin, fix)
            _install([staging / file for file in data_set.files], folder)
    except (
        OSError,
        ValueError,
        http.client.HTTPException,
        zipfile.BadZipFile,
        zlib.error,
    ) as error:
        raise RobustSQLError(f"Cannot fetch {origin}: {error}. {fix}") from error
    return ratings


def _user_cache() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache") / "robustsql"


def _stage(origin: str, name: str, staging: Path) -> None:
    """Copy the files that we know by name, so that an archive cannot choose where they go."""
    local = Path(origin).expanduser()
    if origin.startswith(("http://", "https://")):
        local = staging / "download.zip"
        with urllib.request.urlopen(origin, timeout=TIMEOUT_SECONDS) as response:
            _save(response, local)
    folder = local if local.is_dir() else zipfile.Path(local, f"{name}/")
    for file in DATA_SETS[name].files:
        if (folder / file).exists():
            with (folder / file).open("rb") as content:
                _save(content, staging / file)


def _save(content: IO[bytes], path: Path) -> None:
    if path.write_bytes(content.read(MOST_BYTES + 1)) > MOST_BYTES:
        raise ValueError(f"it is over {MOST_BYTES // 2**20} MB, too large to be that data set")


def _check(path: Path, name: str, origin: object, fix: str) -> None:
    fault = f"The ratings in {origin} are not {name}"
    with private_workspace() as sql:
        try:
            ratings = load_ratings(sql, RatingSource(path))
        except RobustSQLError as error:
            raise RobustSQLError(f"{fault}: they cannot be read as ratings. {fix}") from error
    found = {"ratings": ratings.table, "users": ratings.users, "items": ratings.items}
    for what, expected in DATA_SETS[name].counts.items():
        if found[what].rows != expected:
            raise RobustSQLError(f"{fault}: {found[what].rows:,} {what}, not {expected:,}. {fix}")
    if ratings.scale.lowest <= 0 or ratings.scale.highest != 5 * ratings.scale.unit:
        raise RobustSQLError(f"{fault}: their scale is not five stars. {fix}")


def _install(files: list[Path], folder: Path) -> None:
    make_folder(folder, "--cache")
    for file in filter(Path.exists, files):
        with atomic_file(folder / file.name) as draft:
            shutil.copyfile(file, draft)
