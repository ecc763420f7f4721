"""Reads the user's data into a run, and never changes it."""

from robustsql.sources.baskets import load_baskets
from robustsql.sources.either import load_either
from robustsql.sources.ids import resolve_items, resolve_users
from robustsql.sources.options import (
    BasketSource,
    EitherSource,
    GroupOptions,
    IgnoreOptions,
    RatingSource,
)
from robustsql.sources.ratings import Ratings, Scale, load_ratings
from robustsql.sources.side import load_side_file

__all__ = [
    "BasketSource",
    "EitherSource",
    "GroupOptions",
    "IgnoreOptions",
    "RatingSource",
    "Ratings",
    "Scale",
    "load_baskets",
    "load_either",
    "load_ratings",
    "load_side_file",
    "resolve_items",
    "resolve_users",
]
