"""Reads the user's data into a run, and never changes it."""

from robustsql.sources.baskets import load_baskets
from robustsql.sources.options import BasketSource, RatingSource
from robustsql.sources.ratings import Ratings, Scale, load_ratings

__all__ = ["BasketSource", "RatingSource", "Ratings", "Scale", "load_baskets", "load_ratings"]
