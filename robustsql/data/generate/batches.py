"""Builds a table of any size a range of ids at a time, which bounds memory."""

from fractions import Fraction

from robustsql.engine import Executor, Table

ROWS_PER_BATCH = 1_000_000


def keep_in_batches(
    sql: Executor, template: str, ids: int, rows_per_id: Fraction, /, **params: object
) -> Table:
    """Keep a template's rows for the ids from 1 to `ids`. It takes `first_id` and `last_id`."""
    size = max(1, ROWS_PER_BATCH // rows_per_id)
    first, *rest = (
        {"first_id": start + 1, "last_id": min(ids, start + size)} for start in range(0, ids, size)
    )
    with sql.progress("batches", total=1 + len(rest)) as advance:
        table = sql.keep(template, None, **first, **params)
        for batch in rest:
            advance()
            table = sql.append(table, template, **batch, **params)
    return table
