"""What an attacker knows: the training users' ratings, and nothing else."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from robustsql.data.ids import resolve_items
from robustsql.data.ratings import Ratings
from robustsql.engine import Executor, Table

# Ratings with more values than this are a measure, and not a choice among a few buttons.
MOST_LEVELS = 30


@dataclass(frozen=True)
class Attacker:
    ratings: Ratings
    # (user_key, item_key, points) of the training users, and how many they are.
    training: Table
    training_users: int
    item_statistics: Table
    # The keys of the segment's items, where the user named them.
    segment_items: tuple[int, ...]
    seed: int
    # The only ratings that users give, as with -10, 0, 1 and 10, if those skip steps of the scale.
    uneven_levels: tuple[int, ...]

    @property
    def is_purchases(self) -> bool:
        return self.ratings.scale.is_purchases

    @property
    def mean_length(self) -> int:
        return round(self.training.rows / self.training_users)

    def sizes(self, shares: Sequence[Fraction]) -> dict[Fraction, int]:
        """The number of fake profiles at each attack size."""
        return {share: share_of(self.training_users, share) for share in sorted(shares)}


def study(
    sql: Executor,
    ratings: Ratings,
    seed: int,
    segment_items: tuple[int, ...],
    training: Table,
    training_users: int,
) -> Attacker:
    statistics = sql.keep(
        "auditing/attacks/item_statistics",
        training=training,
        is_purchases=ratings.scale.is_purchases,
    )
    levels = _uneven_levels(sql, ratings)
    return Attacker(ratings, training, training_users, statistics, segment_items, seed, levels)


def _uneven_levels(sql: Executor, ratings: Ratings) -> tuple[int, ...]:
    """A rating that nobody else gives would mark a fake."""
    rows = sql.rows("auditing/attacks/rating_levels", ratings=ratings.table, most=MOST_LEVELS + 1)
    scale = ratings.scale
    skips_steps = (len(rows) - 1) * scale.step < scale.highest - scale.lowest
    return tuple(points for (points,) in rows) if skips_steps and len(rows) <= MOST_LEVELS else ()


def item_keys(sql: Executor, ratings: Ratings, typed: Sequence[str]) -> tuple[int, ...]:
    """The keys of the items that the user named."""
    if not typed:
        return ()
    chosen = resolve_items(sql, ratings.items, typed, ratings.names)
    return tuple(
        key for (key,) in sql.rows("auditing/attacks/item_keys", items=ratings.items, chosen=chosen)
    )


def share_of(whole: int, share: Fraction) -> int:
    """The nearest count, but at least one for any share above 0."""
    return max(math.floor(share * whole + Fraction(1, 2)), math.ceil(share))
