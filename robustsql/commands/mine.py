"""The `mine` command."""

from dataclasses import dataclass
from fractions import Fraction

from robustsql.commands.base import command
from robustsql.commands.thresholds import ThresholdOptions
from robustsql.engine import Executor
from robustsql.itemsets import Support, mine_itemsets
from robustsql.options import Option, switch
from robustsql.rules import mine_rules
from robustsql.sources import BasketSource, load_baskets
from robustsql.workspace.run import Summary


@dataclass(kw_only=True)
class MineOptions(BasketSource, ThresholdOptions):
    rules: Option[bool] = switch("Make rules from the itemsets.", default=True)


@command(MineOptions)
def mine(sql: Executor, options: MineOptions) -> Summary:
    """Find the itemsets that many baskets hold, and the association rules among them.

    Example:
      robustsql mine shop.duckdb --table order_lines --min-support 0.5%
    """
    baskets = load_baskets(sql, options)
    support = options.support or Support(share=Fraction(1, 100))
    found = mine_itemsets(sql, baskets, support, options.max_length, options.limits)
    itemsets = sql.keep("itemsets/itemsets", itemsets=found.table)
    sql.keep("itemsets/levels", levels=found.candidates, itemsets=found.table)
    if not options.rules:
        return Summary(f"Found {itemsets.rows:,} itemsets.", "itemsets", order=("-count",))
    min_confidence = Fraction(1, 2) if options.min_confidence is None else options.min_confidence
    confident = mine_rules(sql, found, min_confidence, options.min_lift, limits=options.limits)
    rules = sql.keep("rules/rules", rules=confident)
    return Summary(
        f"Found {itemsets.rows:,} itemsets and {rules.rows:,} rules.", "rules", order=("-lift",)
    )
