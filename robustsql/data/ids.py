"""Finds the ids that a user typed, whatever their type in the data."""

from collections.abc import Iterable

from robustsql.engine import Executor, Name, Table
from robustsql.errors import MOST_CHOICES_LISTED, RobustSQLError, unknown


def resolve_items(
    sql: Executor, table: Table, typed: Iterable[object], names: Table | None = None
) -> Table:
    """A scratch table (position, item_id) of these items, from any table with an `item_id`.

    With the data's `names`, an item may be given by its name too.
    """
    return _resolve(sql, "item", table, typed, names)


def resolve_users(sql: Executor, table: Table, typed: Iterable[object]) -> Table:
    """A scratch table (position, user_id) of these users, from any table with a `user_id`."""
    return _resolve(sql, "user", table, typed, None)


def _resolve(
    sql: Executor, kind: str, table: Table, typed: Iterable[object], names: Table | None
) -> Table:
    texts = [str(each) for each in typed]
    column = Name(f"{kind}_id")
    spellings = sql.scratch("data/ids/spellings", table=table, id=column, names=names)
    matches = sql.scratch("data/ids/matches", spellings=spellings, typed=texts)
    for text, ids in sql.rows("data/ids/unresolved", matches=matches):
        if ids:
            raise RobustSQLError(
                f"{text!r} is the name of several {kind}s. "
                f"Give one of their ids: {', '.join(ids[:MOST_CHOICES_LISTED])}."
            )
        nearest = sql.rows(
            "data/ids/nearest", spellings=spellings, typed=text, most=MOST_CHOICES_LISTED + 1
        )
        raise unknown(kind, text, (spelling for (spelling,) in nearest))
    chosen = sql.scratch("data/ids/chosen", f"chosen_{kind}s", matches=matches, id=column)
    sql.drop(spellings, matches)
    return chosen
