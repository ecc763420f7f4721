"""Cuts work into batches, which bound memory."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from robustsql.engine.executor import Executor
from robustsql.engine.values import Table

T = TypeVar("T")


def chunks(values: Sequence[T], most: int) -> list[Sequence[T]]:
    """The values in order, in runs of `most`, or of one if that is more."""
    size = max(1, most)
    return [values[start : start + size] for start in range(0, len(values), size)]


def each_batch(
    sql: Executor, batches: Sequence[T], label: str, work: Callable[[T], Table]
) -> Table:
    """Call `work` on each batch, and return the table that it adds to.

    All else that it makes is thrown away after each batch.
    """
    with sql.progress(label, len(batches)) as advance:
        for batch in batches:
            with sql.throwaway():
                results = work(batch)
            advance()
    return results


def table_in_batches(
    sql: Executor,
    template: str,
    batches: Sequence[Mapping[str, object]],
    /,
    is_kept: bool = False,
    **shared: object,
) -> Table:
    """One table of a template's rows, under each batch's variables in turn."""
    first, *rest = batches
    table = (sql.keep if is_kept else sql.scratch)(template, None, **first, **shared)
    if not rest:
        return table
    return each_batch(
        sql, rest, table.name, lambda batch: sql.append(table, template, **batch, **shared)
    )
