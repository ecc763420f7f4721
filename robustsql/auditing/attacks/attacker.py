"""What an attacker knows: the training users' ratings, and nothing else."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from robustsql.data.ids import resolve_items
from robustsql.data.ratings import Ratings
from robustsql.engine import Executor, Table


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
    return Attacker(ratings, training, training_users, statistics, segment_items, seed)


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
