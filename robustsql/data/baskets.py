"""Baskets of items."""

from dataclasses import dataclass

from robustsql.engine import Table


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
