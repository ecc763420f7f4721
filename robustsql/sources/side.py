"""Reads a small file beside the source, such as labels or profiles."""

from collections.abc import Sequence

from robustsql.engine import Executor, Name, Table
from robustsql.sources.options import SourceOptions
from robustsql.sources.rows import column, open_rows


def load_side_file(sql: Executor, source: object, columns: Sequence[str], name: str) -> Table:
    """A scratch table with these columns, found by their usual names or else by position.

    `user_id` and `item_id` are text: join them to `cast(id as varchar)`. `rating` is a double and
    `label` a boolean. A value that is missing or unreadable is an error.
    """
    rows = open_rows(sql, SourceOptions(source))
    found = [(Name(each), column(sql, rows, None, at)) for at, each in enumerate(columns, 1)]
    return sql.scratch("sources/side_rows", name, rows=rows, columns=found)
