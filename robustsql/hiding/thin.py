"""The default method: delete a random share of an item's lines.

The fewest edits leave every hidden rule just short of its threshold, and that pile names the item.
Thinning scales all of the item's counts about alike, so it looks like one that sells less. Such an
item is found in longer baskets, so the draw favours those as far as the data does.
"""

from dataclasses import dataclass

from robustsql.engine import Executor, Table
from robustsql.hiding.datasets import Dataset
from robustsql.hiding.survey import Survey

# An item's strongest rule ends at a percentage of minable that is drawn from this range. Any
# lower, and the item sells too little beside those that it goes with.
AIM_PERCENTS = (50, 95)
# Few best sellers have no rules, so one that is thinned no further stands out. It also falls behind
# a drawn percentage of this many best sellers, though for that it keeps at least the last share.
BEST_SELLERS = 150
BEHIND_PERCENTS = (25, 50)
LEAST_SHARE_BEHIND = 0.3
# Fewer frequent items than this say nothing of how sizes go with sales.
FEWEST_ITEMS = 10
# The slope is that of the frequent items, and is steeper where a thinned one ends up.
SLOPE_FACTOR = 1.25


@dataclass(frozen=True)
class Sizes:
    # (basket_id, size) of the source's baskets.
    table: Table
    # As in size_slope.sql.
    slope: float


def basket_sizes(sql: Executor, lines: Table, min_count: int) -> Sizes:
    table = sql.scratch("hiding/thin/basket_sizes", lines=lines)
    slope = sql.value(
        "hiding/thin/size_slope",
        lines=lines,
        sizes=table,
        min_count=min_count,
        fewest_items=FEWEST_ITEMS,
    )
    return Sizes(table, SLOPE_FACTOR * slope)


def thin(
    sql: Executor,
    data: Dataset,
    open_lines: Table,
    edits: Table,
    seed: int,
    found: Survey | None,
    is_first: bool,
    sizes: Sizes | None,
) -> Table:
    """The deletions that take the sensitive rules of a survey well below the thresholds.

    With no survey, new baskets lose the share that `edits` took from the released ones. Only the
    first pass moves an item down the best sellers. With no `sizes`, the draw is uniform.
    """
    with sql.joins_as_written():
        key = sql.value(
            "hiding/thin/draw_key", open_lines=open_lines, edits=edits, key_fields=data.key_fields
        )
    # Each pass draws afresh: among the lines that the last one kept, its lots go with basket size.
    secret_seed = f"{seed}:{int(key or 0)}:{edits.rows}"
    holdings = sql.scratch("hiding/thin/holdings", open_lines=open_lines, seed=secret_seed)
    if found:
        shares = sql.scratch(
            "hiding/thin/kept_shares",
            holdings=holdings,
            minable=found.minable,
            guarded=found.task.guarded,
            aims=AIM_PERCENTS,
            item_counts=found.itemsets.item_counts if is_first else None,
            best_sellers=BEST_SELLERS,
            behind=BEHIND_PERCENTS,
            least_share=LEAST_SHARE_BEHIND,
            seed=secret_seed,
        )
    else:
        shares = sql.scratch(
            "hiding/thin/earlier_shares",
            holdings=holdings,
            edits=edits,
            has_ratings=data.has_ratings,
        )
    return sql.scratch(
        "hiding/thin/deletions",
        holdings=holdings,
        shares=shares,
        sizes=sizes and sizes.table,
        slope=sizes.slope if sizes else 0,
    )
