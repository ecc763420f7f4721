"""Refuses a rule model that could recommend nothing, and finds a support that works."""

from decimal import ROUND_DOWN, Context, Decimal

from robustsql.data.baskets import Baskets
from robustsql.engine import Executor, Table
from robustsql.errors import RobustSQLError
from robustsql.mining.itemsets import Itemsets
from robustsql.recommending.options import ModelOptions

# Pairs are counted among this many of the commonest tokens.
TOKENS_TRIED = 1000
# So few frequent pairs cannot grow into an unmanageable number of itemsets.
PAIRS_WANTED = 100
NO_RULES = "The rule model has no rules, so it offers everyone the same frequent items."
EMPTY = "The rule model is empty: it would recommend nothing."


class EmptyModelError(RobustSQLError):
    """The rule model could recommend nothing to anyone."""


def robustness_caveat(sql: Executor) -> str:
    """What a finding on attacks must add, if a model of this run was noted to lack rules."""
    if not any(note.startswith((NO_RULES, EMPTY)) for note in sql.notes):
        return ""
    return (
        " The rule model has no rules at these settings, so its figures are no sign of "
        "robustness: the notes say what to change."
    )


def check_graph(
    sql: Executor, edges: Table, baskets: Baskets, itemsets: Itemsets, options: ModelOptions
) -> bool:
    """Refuse a graph that is empty. Return whether it has only root edges, unasked."""
    has_likes, has_rules, has_frequent_like, has_frequent_pair = sql.row(
        "recommending/models/rules/graph_contents", edges=edges, itemsets=itemsets.table
    )
    if has_likes and (has_rules or options.max_length == 1):
        return False
    if has_frequent_pair or (has_frequent_like and options.max_length == 1):
        fix = "Lower --min-confidence or --min-lift, or raise --top-rules."
    else:
        fix = _lower_support(sql, baskets, itemsets, options)
    if not has_likes:
        raise EmptyModelError(f"{EMPTY} {fix}")
    sql.note(f"{NO_RULES} {fix}")
    return True


def _lower_support(
    sql: Executor, baskets: Baskets, itemsets: Itemsets, options: ModelOptions
) -> str:
    count, size, is_bounded = sql.row(
        "recommending/models/rules/working_support",
        lines=baskets.lines,
        item_counts=itemsets.item_counts,
        tokens_tried=TOKENS_TRIED,
        pairs_wanted=PAIRS_WANTED,
    )
    if count is None:
        return "Nobody rated an item above their own mean, so there are no likes to learn from."
    # Half a basket short of the count, so that the share still reaches it once it is rounded.
    share = Context(prec=3, rounding=ROUND_DOWN).divide(Decimal(100 * count - 50), size)
    advice = f"--min-count {count}" if options.min_count else f"--min-support {share:f}%"
    if not is_bounded:
        advice += " --max-length 2"
    return f"The support is too high for this data: try {advice}."
