"""Turns loaded data, and what the user typed, into the tables that a recommender takes."""

from collections.abc import Sequence
from fractions import Fraction

from robustsql.data.ids import resolve_items, resolve_users
from robustsql.data.ratings import Ratings, Scale
from robustsql.engine import Executor, Table
from robustsql.errors import RobustSQLError
from robustsql.recommending.base import Ids


def ids_of(sql: Executor, ratings: Ratings) -> Ids:
    items = sql.scratch("recommending/item_labels", items=ratings.items, names=ratings.names)
    return Ids(ratings.users, items)


def profiles_of(sql: Executor, ratings: Ratings, everyone: Table, users: Sequence[str]) -> Table:
    chosen = resolve_users(sql, ratings.users, users)
    return sql.scratch(
        "recommending/user_profiles", ratings=everyone, users=ratings.users, chosen=chosen
    )


def given_profile(sql: Executor, ratings: Ratings, rated: Sequence[tuple[str, Fraction]]) -> Table:
    points = [_points(item, rating, ratings.scale) for item, rating in rated]
    chosen = resolve_items(sql, ratings.items, [item for item, _ in rated], ratings.names)
    if chosen.rows < len(rated):
        raise RobustSQLError("--profile rates an item twice. Give each item one rating.")
    return sql.scratch(
        "recommending/given_profile", chosen=chosen, items=ratings.items, points=points
    )


def _points(item: str, rating: Fraction, scale: Scale) -> int:
    points = rating * scale.unit
    if points.denominator != 1 or not scale.lowest <= points <= scale.highest:
        lowest, highest, step = (
            f"{each / scale.unit:g}" for each in (scale.lowest, scale.highest, scale.step)
        )
        raise RobustSQLError(
            f"--profile rates {item!r} {float(rating):g}, which is off the data's scale. "
            f"Give a rating from {lowest} to {highest}, in steps of {step}."
        )
    return int(points)
