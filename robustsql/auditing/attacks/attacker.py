"""What an attacker knows: the training users' ratings, and nothing else."""

from collections.abc import Sequence
from dataclasses import dataclass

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


def study(
    sql: Executor,
    ratings: Ratings,
    seed: int,
    segment_items: tuple[int, ...] = (),
    test_users: Table | None = None,
) -> Attacker:
    """Learn from every user except the `test_users` (user_key)."""
    training, users = ratings.table, ratings.users.rows
    if test_users:
        training = sql.scratch("auditing/attacks/training", ratings=training, test_users=test_users)
        users -= test_users.rows
    statistics = sql.keep("auditing/attacks/item_statistics", training=training)
    return Attacker(ratings, training, users, statistics, segment_items, seed)


def item_keys(sql: Executor, ratings: Ratings, typed: Sequence[str]) -> tuple[int, ...]:
    """The keys of the items that the user named."""
    if not typed:
        return ()
    chosen = resolve_items(sql, ratings.items, typed, ratings.names)
    return tuple(
        key for (key,) in sql.rows("auditing/attacks/item_keys", items=ratings.items, chosen=chosen)
    )
