"""The `mine` command."""

from dataclasses import dataclass
from fractions import Fraction

from robustsql.commands.base import command
from robustsql.commands.thresholds import ThresholdOptions
from robustsql.data.baskets import Baskets
from robustsql.data.ids import resolve_items
from robustsql.data.ratings import Ratings
from robustsql.data.reading import EitherSource, GroupOptions, IgnoreOptions, load_either
from robustsql.data.tokens import named_token_baskets
from robustsql.engine import Executor, Table
from robustsql.errors import RobustSQLError
from robustsql.mining import Findings, Request, RuleRequest, Side, analyse, analyse_top
from robustsql.mining.itemsets import Support
from robustsql.mining.itemsets.long_baskets import naming_long_basket
from robustsql.mining.rules import CORRECTIONS
from robustsql.options import (
    COUNT,
    POSITIVE_SHARE,
    Option,
    flag_of,
    one_of,
    option,
    optional,
    percent,
    repeatable,
    switch,
    text,
)
from robustsql.printable import counted
from robustsql.workspace.run import Summary

DEFAULT_CONFIDENCE = Fraction(1, 4)
# With no threshold given: about this many results, each resting on at least this much.
DEFAULT_TOP_K = 500
LEAST_DEFAULT_SUPPORT = Support(Fraction(1, 5000), 2)
# In a small group a share is a single basket, whose every subset would be frequent.
DEFAULT_GROUP_SUPPORT = Support(Fraction(1, 50), 10)

ITEM = text("ITEM")
RULE_OPTIONS = (
    "min_lift",
    "max_p_value",
    "non_redundant",
    "in_antecedent",
    "in_consequent",
    "not_in_antecedent",
    "not_in_consequent",
    "min_antecedent",
    "max_antecedent",
    "min_consequent",
    "max_consequent",
)


@dataclass(kw_only=True)
class ConstraintOptions:
    in_antecedent: Option[tuple[str, ...]] = repeatable(ITEM, "The left holds one of these.")
    in_consequent: Option[tuple[str, ...]] = repeatable(ITEM, "The right holds one of these.")
    not_in_antecedent: Option[tuple[str, ...]] = repeatable(ITEM, "The left holds none of these.")
    not_in_consequent: Option[tuple[str, ...]] = repeatable(ITEM, "The right holds none of these.")
    min_antecedent: Option[int | None] = optional(COUNT, "The fewest items on the left.")
    max_antecedent: Option[int | None] = optional(COUNT, "The most items on the left.")
    min_consequent: Option[int | None] = optional(COUNT, "The fewest items on the right.")
    max_consequent: Option[int | None] = optional(COUNT, "The most items on the right.")


@dataclass(kw_only=True)
class MineOptions(EitherSource, GroupOptions, IgnoreOptions, ConstraintOptions, ThresholdOptions):
    rules: Option[bool] = switch("Make rules from the itemsets.", default=True)
    kind: Option[str] = option(
        one_of("frequent", "closed", "maximal"), "frequent", "Which itemsets to list."
    )
    top_k: Option[int | None] = optional(
        COUNT, "Find the support that gives this many rules (itemsets, with --no-rules)."
    )
    non_redundant: Option[bool] = switch("Drop a rule if a more general one is as confident.")
    max_p_value: Option[Fraction | None] = optional(
        POSITIVE_SHARE, "Test each rule, and keep it if its adjusted p-value is at most this."
    )
    correction: Option[str] = option(one_of(*CORRECTIONS), "holm", "How p-values are adjusted.")

    def check(self) -> None:
        super().check()
        if self.top_k and self.support:
            raise RobustSQLError("--top-k finds the support itself. Give it, or a support.")
        if self.top_k and self.group_by:
            raise RobustSQLError("--top-k does not work with --group-by. Give --min-support.")
        for name in RULE_OPTIONS:
            if getattr(self, name) and not self.rules:
                raise RobustSQLError(f"{flag_of(name)} is about rules. Drop it, or --no-rules.")
        for side in ("antecedent", "consequent"):
            least, most = getattr(self, f"min_{side}"), getattr(self, f"max_{side}")
            if least and most and least > most:
                raise RobustSQLError(f"--min-{side} is above --max-{side}.")

    @property
    def needs_basket_ids(self) -> bool:
        return False

    @property
    def takes_share_and_count(self) -> bool:
        return self.group_by is not None


@command(MineOptions)
def mine(sql: Executor, options: MineOptions) -> Summary:
    """Find the itemsets that many baskets hold, and the association rules among them.

    With no thresholds it chooses some, and says which. Ratings are mined as likes and dislikes.

    Example:
      robustsql mine shop.duckdb --table order_lines --min-support 0.5% --min-confidence 30%
    """
    data = load_either(sql, options)
    baskets = named_token_baskets(sql, data) if isinstance(data, Ratings) else data
    request = _request(sql, baskets, options)
    with naming_long_basket(sql, baskets, data.users if isinstance(data, Ratings) else None):
        support, findings = _analysed(sql, baskets, request, options)
    itemsets, rules = _publish(sql, baskets, findings, request)

    group = ("group_id",) if baskets.scenarios else ()
    found = counted(itemsets.rows, f"{options.kind} itemset")
    if not itemsets.rows and not request.required:
        _note_best_support(sql, findings)
    if rules is None or request.rules is None:
        finding = f"Found {found} at {_describe(support, baskets)}."
        return Summary(finding, "itemsets", order=(*group, "-count", "size"))
    finding = (
        f"Found {counted(rules.rows, 'rule')} and {found} at {_describe(support, baskets)} "
        f"and confidence {percent(request.rules.min_confidence)}."
    )
    if not rules.rows and (itemsets.rows or request.required):
        sql.note("No rule qualifies. Try a lower --min-confidence or --min-support.")
    columns = (*group, "antecedent", "consequent", "count", "confidence", "lift")
    return Summary(finding, "rules", columns, order=(*group, "-lift", "-confidence", "-count"))


def _request(sql: Executor, baskets: Baskets, options: MineOptions) -> Request:
    def items(typed: tuple[str, ...]) -> Table | None:
        return resolve_items(sql, baskets.lines, typed, baskets.names) if typed else None

    rules = RuleRequest(
        DEFAULT_CONFIDENCE if options.min_confidence is None else options.min_confidence,
        options.min_lift,
        options.max_p_value,
        options.correction,
        options.non_redundant,
    )
    antecedent = Side(
        options.min_antecedent or 1,
        options.max_antecedent,
        items(options.in_antecedent),
        items(options.not_in_antecedent),
    )
    consequent = Side(
        options.min_consequent or 1,
        options.max_consequent,
        items(options.in_consequent),
        items(options.not_in_consequent),
    )
    return Request(
        options.kind,
        options.max_length,
        antecedent,
        consequent,
        rules if options.rules else None,
        options.limits,
    )


def _analysed(
    sql: Executor, baskets: Baskets, request: Request, options: MineOptions
) -> tuple[Support, Findings]:
    if options.top_k:
        return analyse_top(sql, baskets, request, options.top_k)
    if not options.support:
        sql.note(
            "The support was chosen for you. Set it with --min-support, --min-count or --top-k."
        )
    if options.support or baskets.scenarios:
        support = options.support or DEFAULT_GROUP_SUPPORT
        return support, analyse(sql, baskets, support, request)
    least = LEAST_DEFAULT_SUPPORT.min_count(baskets.count)
    return analyse_top(sql, baskets, request, DEFAULT_TOP_K, least, is_rough=True)


def _publish(
    sql: Executor, baskets: Baskets, findings: Findings, request: Request
) -> tuple[Table, Table | None]:
    search, groups = findings.search, baskets.scenarios
    sql.keep(
        "mining/thresholds",
        item_counts=search.item_counts,
        groups=groups,
        min_confidence=request.rules and request.rules.min_confidence,
    )
    sql.keep("mining/itemsets/item_supports", item_counts=search.item_counts, groups=groups)
    sql.keep("mining/itemsets/levels", levels=search.candidates, itemsets=search.table)
    itemsets = sql.keep("mining/itemsets/itemsets", itemsets=findings.itemsets, groups=groups)
    if request.rules is None:
        return itemsets, None
    has_p_values = request.rules.max_p_value is not None
    rules = sql.keep(
        "mining/rules/rules", rules=findings.rules, groups=groups, has_p_values=has_p_values
    )
    sql.view("mining/rules/rule_triggers", rules=rules, is_grouped=groups is not None)
    return itemsets, rules


def _note_best_support(sql: Executor, findings: Findings) -> None:
    for count, support in sql.rows("mining/best_item", item_counts=findings.search.item_counts):
        sql.note(
            f"Nothing reaches that support. The best is {percent(support)} ({count:,} baskets)."
        )


def _describe(support: Support, baskets: Baskets) -> str:
    if baskets.scenarios is None:
        count = support.min_count(baskets.count)
        share = support.share or Fraction(count, baskets.count)
        return f"support {percent(share)} (count {count:,})"
    bounds = [percent(support.share)] * bool(support.share) + [f"count {support.count:,}"]
    return f"support {' and '.join(bounds)} in each of {baskets.scenarios.rows:,} groups"
