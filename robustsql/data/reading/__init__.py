"""Reads the user's data into a run, and never changes it."""

from robustsql.data.reading.baskets import load_baskets
from robustsql.data.reading.either import load_either, load_profiles
from robustsql.data.reading.options import (
    BasketSource,
    EitherSource,
    GroupOptions,
    IgnoreOptions,
    RatingSource,
)
from robustsql.data.reading.ratings import load_ratings
from robustsql.data.reading.side import load_side_file

__all__ = [
    "BasketSource",
    "EitherSource",
    "GroupOptions",
    "IgnoreOptions",
    "RatingSource",
    "load_baskets",
    "load_either",
    "load_profiles",
    "load_ratings",
    "load_side_file",
]
