"""Tells the tables of a data lake from plain Parquet. Their files also hold the deleted rows."""

import glob
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import chain

from robustsql.errors import RobustSQLError, StepError

# What a folder holds if it is such a table.
MARKERS = {
    # A commit, or a checkpoint that has outlived its commits.
    "Delta": "_delta_log/0*",
    "Iceberg": "metadata/*.metadata.json",
    "Hudi": ".hoodie/*.properties",
}

# Gives the files in a folder that match a pattern.
Listing = Callable[[str, str], list[str]]


def local_listing(folder: str, pattern: str) -> list[str]:
    return glob.glob(f"{glob.escape(folder)}/{pattern}")  # noqa: PTH207


def format_of(folder: str, listing: Listing) -> str | None:
    # A reader is often allowed to list its own folder, and none above it.
    with suppress(StepError):
        return next((name for name, marker in MARKERS.items() if listing(folder, marker)), None)
    return None


def refuse_parts(places: Iterable[str], listing: Listing, advice: str) -> None:
    """Stop if one of these absolute paths or URLs lies in a lake's table."""
    above = (_folders_above(each, is_first=not at) for at, each in enumerate(places))
    for folder in dict.fromkeys(chain.from_iterable(above)):
        if name := format_of(folder, listing):
            raise RobustSQLError(
                f"{folder} is a table in the {name} format, whose Parquet files also hold the "
                f"rows that were deleted. {advice}"
            )


def _folders_above(place: str, is_first: bool) -> Iterable[str]:
    # In a store each look is a request, so of folders such as day=1 only the first file's get one.
    skips_partitions = not is_first and "://" in place and not place.startswith("file:")
    while not (place := place.rpartition("/")[0]).endswith(("/", ":")) and place:
        if not (skips_partitions and "=" in place.rpartition("/")[2]):
            yield place
