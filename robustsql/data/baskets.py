"""Baskets of items."""

from dataclasses import dataclass

from robustsql.engine import Executor, Table
from robustsql.engine.batches import table_in_batches

# DuckDB cannot spill a list aggregate, so it takes this many lines at a time.
LINES_PER_BATCH = 20_000_000


@dataclass(frozen=True)
class Listed:
    """Lines as lists of numbers. The loader checks these, and the miner starts from them."""

    lines: Table
    # (item_id, count) of the lines.
    item_counts: Table
    # (item_id, item_number), from 1. It may have items that no line has.
    item_numbers: Table
    # (numbers) for each basket.
    lists: Table


@dataclass(frozen=True)
class Baskets:
    """`lines` is (basket_id, item_id), with no repeats and no nulls. Ids may be of any type.

    To mine several sets of baskets at once, give `lines` an integer `scenario` column, and list
    each scenario's size in `scenarios` (scenario, baskets).
    """

    lines: Table
    count: int
    scenarios: Table | None = None
    # (item_id, name, category) for each item, if the user gave names.
    names: Table | None = None
    # (basket_id, item_id, bought_at), the earliest time of each line, if times were read.
    times: Table | None = None
    # (item_id, label), where the lines hold codes in place of the ids that the user knows.
    labels: Table | None = None
    listed: Listed | None = None

    def __post_init__(self) -> None:
        # Lists say nothing of other lines that take their lines' place.
        if self.listed and self.listed.lines != self.lines:
            object.__setattr__(self, "listed", None)


def basket_lists(sql: Executor, template: str, lines: Table, /, **params: object) -> Table:
    """The table of a template that gathers the lines of one batch of baskets into lists."""
    batches = 1 if sql.abilities.spills_lists else 1 + lines.rows // LINES_PER_BATCH
    each = [{"batch": at} for at in range(batches)]
    return table_in_batches(
        sql, template, each, is_kept=False, lines=lines, batches=batches, **params
    )
