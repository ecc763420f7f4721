"""Seeded synthetic baskets and ratings."""

from robustsql.data.generate.baskets import BasketShape, fill_baskets, generate_baskets
from robustsql.data.generate.ratings import RatingShape, generate_ratings, rate_items

__all__ = [
    "BasketShape",
    "RatingShape",
    "fill_baskets",
    "generate_baskets",
    "generate_ratings",
    "rate_items",
]
