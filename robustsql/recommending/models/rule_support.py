"""Chooses the rule model's thresholds, and refuses a model that could recommend nothing."""

from copy import copy
from decimal import ROUND_DOWN, Context, Decimal
from fractions import Fraction

from robustsql.data.baskets import Baskets
from robustsql.engine import Executor, Table
from robustsql.errors import RobustSQLError
from robustsql.mining.itemsets import Itemsets, Limits, Support, mine_itemsets
from robustsql.mining.itemsets.search import TooManyError
from robustsql.options import percent
from robustsql.recommending.base import Training
from robustsql.recommending.options import ModelOptions

# The paper's settings, and the support that long rules among purchases need.
RATING_SUPPORT = Fraction(1, 10)
BASKET_SUPPORT = Fraction(1, 100)
TOP_RULES = 6000
# Longer rules add little to a list, and a few look-alike profiles make millions of them.
LONGEST_RULE = 3
# Enough to fill a list after the items that a profile holds are dropped.
RULES_PER_ANTECEDENT = 50
# With fewer frequent pairs nearly all lists are the same. More can make millions of rules.
FEWEST_PAIRS = 20
MOST_PAIRS = 10_000
# On sparse ratings, a pair needs two users: else one long profile makes most of the rules.
SPARSE_COUNT = 2
# Pairs are counted among this many of the commonest tokens.
TOKENS_TRIED = 1000
# So few frequent pairs cannot grow into an unmanageable number of itemsets.
PAIRS_WANTED = 100
NO_RULES = "The rule model has no rules, so it offers everyone the same frequent items."
LOOSEN = "Lower --min-confidence or --min-lift, or raise --top-rules."
EMPTY = "The rule model is empty: it would recommend nothing."


class EmptyModelError(RobustSQLError):
    """The rule model could recommend nothing to anyone."""


def support_of(options: ModelOptions, is_baskets: bool = False) -> Support:
    if options.min_count:
        return Support(count=options.min_count)
    return Support(share=options.min_support or (BASKET_SUPPORT if is_baskets else RATING_SUPPORT))


def settled(sql: Executor, training: Training, given: ModelOptions) -> ModelOptions:
    """A copy with the thresholds filled in, which any later fit then takes as they are."""
    options = copy(given)
    is_free = not (given.min_support or given.min_count or given.paper)
    if training.is_baskets and not given.paper:
        _cap_pairs(options)
        if is_free and options.max_length == 2:
            options.min_count = 1
    elif is_free and given.max_length in (None, 2):
        _suit_ratings(sql, training, options)
    if not options.min_count:
        options.min_support = support_of(options, training.is_baskets).share
    if not options.rules_per_antecedent:
        options.top_rules = options.top_rules or TOP_RULES
    if not options.paper:
        options.max_length = options.max_length or LONGEST_RULE
    return options


def _cap_pairs(options: ModelOptions) -> None:
    options.max_length = options.max_length or 2
    options.rules_per_antecedent = options.rules_per_antecedent or RULES_PER_ANTECEDENT


def _suit_ratings(sql: Executor, training: Training, options: ModelOptions) -> None:
    """Keep the paper's support if it gives a fair number of pairs, in the mean of the scenarios."""
    support = Support(RATING_SUPPORT)
    with sql.throwaway():
        baskets = training.tokens(sql)
        scenarios = max(baskets.scenarios.rows if baskets.scenarios else 1, 1)
        # The frequent items count towards this limit too.
        limits = Limits(itemsets=2 * MOST_PAIRS * scenarios)
        try:
            found = mine_itemsets(sql, baskets, support, 2, limits)
            pairs = (found.table.rows - found.items.rows) // scenarios
        except TooManyError:
            pairs = limits.itemsets
    if pairs > MOST_PAIRS:
        problem, choice = "too many rules", ""
    elif pairs < FEWEST_PAIRS and support.min_count(baskets.count // scenarios) > SPARSE_COUNT:
        problem, choice = "too few rules", f"--min-count {SPARSE_COUNT} "
        options.min_count = SPARSE_COUNT
    else:
        return
    _cap_pairs(options)
    sql.note(
        f"A support of {percent(RATING_SUPPORT)} gives {problem} here, so the rule model takes "
        f"{choice}--max-length 2 --rules-per-antecedent {options.rules_per_antecedent}."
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
    is_filtered = has_frequent_pair or (has_frequent_like and options.max_length == 1)
    fix = LOOSEN if is_filtered else _remedy(sql, baskets, itemsets, options)
    if not has_likes:
        raise EmptyModelError(f"{EMPTY} {fix}")
    sql.note(f"{NO_RULES} {fix}")
    return True


def _remedy(sql: Executor, baskets: Baskets, itemsets: Itemsets, options: ModelOptions) -> str:
    count, size, is_bounded = sql.row(
        "recommending/models/rules/working_support",
        lines=baskets.lines,
        item_counts=itemsets.item_counts,
        tokens_tried=TOKENS_TRIED,
        pairs_wanted=PAIRS_WANTED,
    )
    if count is None:
        return "Nobody rated an item above their own mean, so there are no likes to learn from."
    if count >= support_of(options).min_count(size):
        is_filtered = options.min_confidence or options.min_lift
        return LOOSEN if is_filtered else "No two items are ever held together."
    # Half a basket short of the count, so that the share still reaches it once it is rounded.
    share = Context(prec=3, rounding=ROUND_DOWN).divide(Decimal(100 * count - 50), size)
    advice = f"--min-count {count}" if options.min_count else f"--min-support {share:f}%"
    if not is_bounded:
        advice += " --max-length 2"
    return f"The support is too high for this data: try {advice}."
