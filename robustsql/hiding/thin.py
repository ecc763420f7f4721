"""The default method: delete a uniform random share of an item's lines.

The fewest edits leave every hidden rule just short of its threshold, and that pile names the item.
Thinning scales all of the item's counts alike, so it looks like one that sells less.
"""

from robustsql.engine import Executor, Table
from robustsql.hiding.datasets import Dataset
from robustsql.hiding.survey import Survey

# An item's strongest rule ends at a percentage of minable that is drawn from this range. Any
# lower, and the item sells too little beside those that it goes with.
AIM_PERCENTS = (70, 95)
# Few best sellers have no rules, so one that is thinned no further stands out. It also falls behind
# a drawn percentage of this many best sellers, though for that it keeps at least the last share.
BEST_SELLERS = 150
BEHIND_PERCENTS = (25, 50)
LEAST_SHARE_BEHIND = 0.3


def thin(
    sql: Executor,
    data: Dataset,
    open_lines: Table,
    edits: Table,
    seed: int,
    found: Survey | None,
    is_first: bool,
) -> Table:
    """The deletions that take the sensitive rules of a survey well below the thresholds.

    With no survey, new baskets lose the share that `edits` took from the released ones. Only the
    first pass moves an item down the best sellers.
    """
    key = sql.value(
        "hiding/thin/draw_key", open_lines=open_lines, edits=edits, key_fields=data.key_fields
    )
    secret_seed = f"{seed}:{int(key or 0)}"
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
    return sql.scratch("hiding/thin/deletions", holdings=holdings, shares=shares)
