"""Mines under constraints, and lets each constraint cut the work as early as it can."""

from dataclasses import dataclass, replace
from fractions import Fraction

from robustsql.data.baskets import Baskets
from robustsql.engine import Executor, Table
from robustsql.mining.itemsets import Itemsets, Limits, Support, mine_itemsets
from robustsql.mining.rules import mine_rules, non_redundant, tested


@dataclass(frozen=True)
class Side:
    """One side of a rule holds at least one `required` item, and no `barred` one."""

    min_length: int = 1
    max_length: int | None = None
    required: Table | None = None
    barred: Table | None = None


@dataclass(frozen=True)
class RuleRequest:
    min_confidence: Fraction
    min_lift: Fraction | None
    max_p_value: Fraction | None
    correction: str
    is_non_redundant: bool


@dataclass(frozen=True)
class Request:
    kind: str
    max_length: int | None
    antecedent: Side
    consequent: Side
    rules: RuleRequest | None
    limits: Limits

    @property
    def required(self) -> list[Table]:
        return [side.required for side in (self.antecedent, self.consequent) if side.required]

    @property
    def longest(self) -> int | None:
        left, right = self.antecedent.max_length, self.consequent.max_length
        bounds = (self.max_length, left and right and left + right)
        return min((bound for bound in bounds if bound), default=None)


@dataclass(frozen=True)
class Findings:
    search: Itemsets
    itemsets: Table
    rules: Table | None


def analyse(sql: Executor, baskets: Baskets, support: Support, request: Request) -> Findings:
    search = _search(sql, baskets, support, request)
    wanted = {"max_length": request.longest, "required": request.required}
    itemsets = sources = sql.scratch_view("mining/wanted_itemsets", itemsets=search.table, **wanted)
    if request.kind != "frequent":
        links = sql.scratch_view(
            "mining/itemsets/subset_links", itemsets=search.table, items=search.items
        )
        itemsets = sql.scratch_view(
            "mining/itemsets/condensed_itemsets",
            itemsets=sources,
            subset_links=links,
            kind=request.kind,
        )
    if request.rules is None:
        return Findings(search, itemsets, None)
    return Findings(search, itemsets, _rules(sql, search, sources, request, request.rules))


def _search(sql: Executor, baskets: Baskets, support: Support, request: Request) -> Itemsets:
    longest = request.longest
    if longest and request.kind != "frequent":
        # Only the next level shows whether an itemset is closed or maximal.
        longest += 1
    if not request.required:
        return mine_itemsets(sql, baskets, support, longest, request.limits)
    item_counts = sql.scratch("mining/itemsets/item_counts", baskets=baskets, support=support)
    lines = sql.scratch(
        "mining/viable_lines", baskets=baskets, required=request.required, item_counts=item_counts
    )
    search = mine_itemsets(sql, replace(baskets, lines=lines), support, longest, request.limits)
    return replace(search, item_counts=item_counts)


def _rules(
    sql: Executor, search: Itemsets, sources: Table, request: Request, wanted: RuleRequest
) -> Table:
    rules = mine_rules(
        sql,
        search,
        wanted.min_confidence,
        wanted.min_lift,
        request.consequent.max_length,
        request.limits,
        sources=sources,
        barred=request.consequent.barred,
    )
    if (request.antecedent, request.consequent) != (Side(), Side()):
        sides = {"antecedent": request.antecedent, "consequent": request.consequent}
        rules = sql.scratch_view("mining/wanted_rules", rules=rules, **sides)
    if wanted.max_p_value is not None:
        rules = tested(sql, rules, wanted.max_p_value, wanted.correction)
    return non_redundant(sql, search, rules) if wanted.is_non_redundant else rules
