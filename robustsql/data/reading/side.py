"""Reads a small file beside the source, such as labels or profiles."""

from collections.abc import Sequence

from robustsql.data.reading.columns import known_column, listed
from robustsql.data.reading.options import SourceOptions
from robustsql.data.reading.roles import plain
from robustsql.data.reading.source import open_rows
from robustsql.engine import Executor, Name, Table
from robustsql.errors import RobustSQLError


def load_side_file(
    sql: Executor, source: object, columns: Sequence[str], name: str, optional: Sequence[str] = ()
) -> Table:
    """A scratch table with these columns, found by their usual names or else by position.

    `user_id` and `item_id` are text: join them to `cast(id as varchar)`. `rating` is a double and
    `label` a boolean. A value that is missing or unreadable is an error. An `optional` column
    holds ids, and is there only if the file names it, with or without its `_id`.
    """
    options = SourceOptions(source)
    roles = [each.removesuffix("_id") for each in columns]
    with open_rows(sql, options) as rows:
        named = {role: known_column(rows.columns, role) for role in roles}
        for wanted in optional:
            role = wanted.removesuffix("_id")
            for column in rows.columns:
                if plain(str(column)) in (role, plain(wanted)) and role not in named:
                    named[role], roles, columns = column, [*roles, role], [*columns, wanted]
        others = [each for each in rows.columns if each not in named.values()]
        missing = [role for role in roles if named[role] is None]
        if missing and len(others) != len(missing) and (rows.has_names or len(others) < len(roles)):
            raise RobustSQLError(
                f"{options.label} needs the columns {', '.join(columns)}, "
                f"and has: {listed(rows.columns)}."
            )
        named.update(zip(missing, others, strict=False))
        found = [(Name(each), role, named[role]) for each, role in zip(columns, roles, strict=True)]
        return sql.scratch("data/reading/rows/side_rows", name, rows=rows.view, roles=found)
