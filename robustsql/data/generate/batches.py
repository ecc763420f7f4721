"""Builds a table of any size a range of ids at a time, which bounds memory."""

from fractions import Fraction

from robustsql.engine import Executor, Table
from robustsql.engine.batches import chunks, table_in_batches

ROWS_PER_BATCH = 1_000_000


def keep_in_batches(
    sql: Executor, template: str, ids: int, rows_per_id: Fraction, /, **params: object
) -> Table:
    """Keep a template's rows for the ids from 1 to `ids`. It takes `first_id` and `last_id`."""
    ranges = chunks(range(1, ids + 1), ROWS_PER_BATCH // rows_per_id)
    batches = [{"first_id": each[0], "last_id": each[-1]} for each in ranges]
    return table_in_batches(sql, template, batches, True, **params)
