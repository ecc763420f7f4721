"""Ratings from users in taste groups, with a long tail of items."""

from dataclasses import dataclass
from fractions import Fraction

from robustsql.data.generate.batches import keep_in_batches
from robustsql.engine import Executor, Table

GENRES = 20
# Popularity is nearly level over the first fiftieth of the items, as it is in MovieLens.
HEAD_SHARE = Fraction(1, 50)
# Nobody has fewer ratings than this share of the mean.
LEAST_LENGTH_SHARE = Fraction(1, 5)


@dataclass(frozen=True, kw_only=True)
class RatingShape:
    users: int = 1_000
    items: int = 1_000
    mean_length: Fraction = Fraction(100)
    # The deviation of the logarithm of a factor that stretches each profile.
    length_skew: Fraction = Fraction(4, 5)
    # The exponent of the power law by which users pick what to rate.
    item_skew: Fraction = Fraction(6, 5)
    groups: int = 8


def generate_ratings(sql: Executor, shape: RatingShape, seed: int) -> Table:
    """Keep `items`, `users`, `tastes` and `ratings`. Return (user_id, item_id, rating)."""
    items = sql.keep("data/generate/ratings/items", items=shape.items, genres=GENRES, seed=seed)
    return rate_items(sql, items, shape, seed)


def rate_items(sql: Executor, items: Table, shape: RatingShape, seed: int) -> Table:
    """Rate any table of (item_id, genre), whose ids run from 1 in order of popularity."""
    least_length = max(1, int(shape.mean_length * LEAST_LENGTH_SHARE))
    users = sql.keep(
        "data/generate/ratings/users",
        users=shape.users,
        groups=shape.groups,
        items=items.rows,
        least_length=least_length,
        mean_extra=float(shape.mean_length - least_length),
        length_skew=shape.length_skew,
        seed=seed,
    )
    return keep_in_batches(
        sql,
        "data/generate/ratings/ratings",
        shape.users,
        shape.mean_length,
        users=users,
        tastes=sql.keep(
            "data/generate/ratings/tastes", items=items, groups=shape.groups, seed=seed
        ),
        items=items.rows,
        head=max(1, int(items.rows * HEAD_SHARE)),
        item_skew=shape.item_skew,
        seed=seed,
    )
