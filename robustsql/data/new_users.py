"""Names fake accounts."""

from robustsql.engine import Executor, Table, UserSQL
from robustsql.errors import RobustSQLError


def fake_users(sql: Executor, users: Table, count: int, disguise_seed: int | None = None) -> Table:
    """(user_key, user_id) for `count` new users, with unused ids of the real users' type.

    The ids sort after the real ones, as the keys do, unless a seed is given to disguise them.
    """
    lookalikes = None
    if disguise_seed is not None:
        lookalikes = sql.scratch(
            "data/new_users/lookalike_ids", users=users, count=count, seed=disguise_seed
        )
    trailing = sql.scratch("data/new_users/trailing_ids", users=users, count=count)
    id_type = sql.columns(users)["user_id"]
    named = sql.keep(
        "data/new_users/fake_users",
        users=users,
        id_type=UserSQL(id_type),
        trailing_ids=trailing,
        lookalikes=lookalikes,
        count=count,
    )
    if named.rows < count:
        raise RobustSQLError(
            f"The type of the user ids, {id_type}, has no room for "
            f"{count:,} more. Cast them to text or to a wider integer, with --query."
        )
    return named
