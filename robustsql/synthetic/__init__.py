"""Seeded synthetic baskets and ratings."""

from robustsql.synthetic.baskets import BasketShape, fill_baskets, generate_baskets
from robustsql.synthetic.ratings import RatingShape, generate_ratings, rate_items

__all__ = [
    "BasketShape",
    "RatingShape",
    "fill_baskets",
    "generate_baskets",
    "generate_ratings",
    "rate_items",
]
