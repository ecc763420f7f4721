"""Loads ratings."""

from dataclasses import dataclass

from robustsql.engine import Executor, Table
from robustsql.sources.options import RatingSource
from robustsql.sources.rows import column, open_rows


@dataclass(frozen=True)
class Scale:
    """The data's own scale, in points. A rating is points / unit, so sums of points are exact."""

    unit: int
    lowest: int
    highest: int
    step: int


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


def load_ratings(sql: Executor, options: RatingSource) -> Ratings:
    rows = open_rows(sql, options)
    names = list(sql.columns(rows))
    lines = sql.scratch(
        "sources/rating_lines",
        rows=rows,
        user=column(sql, rows, options.user_col, 1),
        item=column(sql, rows, options.item_col, 2),
        rating=column(sql, rows, options.rating_col, 3),
        time=column(sql, rows, None, 4) if len(names) > 3 else None,
    )
    users = sql.keep("sources/keys", "users", lines=lines, of_users=True)
    items = sql.keep("sources/keys", "items", lines=lines, of_users=False)
    *scale, sql.fingerprint = sql.row("sources/scale", lines=lines)
    table = sql.scratch(
        "sources/rating_points", lines=lines, users=users, items=items, unit=scale[0]
    )
    return Ratings(table, users, items, Scale(*scale), has_times=len(names) > 3)
