"""Ratings of items by users. Purchases are ratings that have one value."""

from dataclasses import dataclass

from robustsql.data.baskets import Baskets
from robustsql.engine import Executor, Table


@dataclass(frozen=True)
class Scale:
    """The data's own scale, in points. A rating is points / unit, so sums of points are exact."""

    unit: int
    lowest: int
    highest: int
    step: int

    @property
    def is_purchases(self) -> bool:
        """One value says only that a user holds an item, and each item held counts as a like."""
        return self.lowest == self.highest

    def finer(self, times: int) -> "Scale":
        return Scale(
            self.unit * times, self.lowest * times, self.highest * times, self.step * times
        )

    def __str__(self) -> str:
        lowest, highest, step = (
            each / self.unit for each in (self.lowest, self.highest, self.step)
        )
        return f"from {lowest:g} to {highest:g} in steps of {step:g}"


@dataclass(frozen=True)
class Ratings:
    """Keys are integers from 1 up, in the order of the ids, so a tie by key is a tie by id."""

    # (user_key, item_key, points, rated_at), one row per user and item. The time is a double
    # that grows with time (seconds, for timestamps), and null where the source has none.
    table: Table
    # (user_key, user_id) and (item_key, item_id), kept in the run's schema.
    users: Table
    items: Table
    scale: Scale
    has_times: bool
    # (item_id, name, category) for each item, if the user gave names.
    names: Table | None = None


def baskets_as_ratings(sql: Executor, baskets: Baskets) -> Ratings:
    """Each basket as a user, who rates all of its items 1."""
    lines = sql.scratch_view("data/basket_users", lines=baskets.lines)
    users = sql.keep("data/keys", "users", lines=lines, of_users=True)
    items = sql.keep("data/keys", "items", lines=lines, of_users=False)
    table = sql.scratch(
        "data/basket_ratings", lines=lines, users=users, items=items, times=baskets.times
    )
    return Ratings(table, users, items, Scale(1, 1, 1, 1), baskets.times is not None, baskets.names)


def one_scenario(sql: Executor, ratings: Ratings) -> Table:
    """All the ratings, as the profiles of scenario 0."""
    return sql.scratch_view("data/training_ratings", ratings=ratings.table)
