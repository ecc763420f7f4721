"""Finds the support that gives a wanted number of results."""

from contextlib import suppress
from dataclasses import dataclass, replace

from robustsql.data.baskets import Baskets
from robustsql.engine import Executor
from robustsql.mining.analysis import Findings, Request, analyse
from robustsql.mining.itemsets import Limits, Support
from robustsql.mining.itemsets.search import TooManyError

# A trial that finds this many itemsets or rules for each one wanted has gone too low.
OVERSHOOT = 1_000
# Without --top-k, a large tie is mined only if the counts above it give under this share.
ENOUGH_SHARE = 0.1


@dataclass(frozen=True)
class _Bracket:
    """`results_above_tie` is set if this count gives too few, and one less overshoots."""

    count: int
    results_above_tie: int | None = None


def analyse_top(
    sql: Executor,
    baskets: Baskets,
    request: Request,
    wanted: int,
    least_count: int = 1,
    is_rough: bool = False,
) -> tuple[Support, Findings]:
    """Mine at the highest count that gives `wanted` rules, or itemsets when no rules are asked for.

    Where a lower count can also remove results, at the first count tried that gives enough. If
    none does, at the lowest count that stays within the limits and `least_count`.
    """
    with sql.prefixed("trial"):
        bracket = _bracket(sql, baskets, request, wanted, least_count)
    support, above = Support(count=bracket.count), bracket.results_above_tie
    if above is not None:
        tie = Support(count=bracket.count - 1)
        if not is_rough or above < ENOUGH_SHARE * wanted:
            with suppress(TooManyError):
                return tie, analyse(sql, baskets, tie, request)
        if not above:
            pairs = analyse(sql, baskets, tie, replace(request, max_length=2))
            sql.note(
                f"More results than the limit tie at count {tie.count:,}, so only those of up to "
                "two items are listed. Set --max-length for longer ones."
            )
            return tie, pairs
        sql.note(f"Very many more results tie at --min-count {tie.count}, and are left out.")
    return support, analyse(sql, baskets, support, request)


def _bracket(
    sql: Executor, baskets: Baskets, request: Request, wanted: int, least_count: int
) -> _Bracket:
    most = OVERSHOOT * max(wanted, 100)
    limits = Limits(min(most, request.limits.itemsets), min(most, request.limits.rules))
    trial = replace(request, limits=limits)
    too_low, too_high, found_above = least_count - 1, baskets.count + 1, 0
    count = _first_guess(sql, baskets, wanted)
    while too_high - too_low > 1:
        count = min(max(count, too_low + 1), too_high - 1)
        try:
            found, reached = _most_frequent(sql, baskets, trial, count, wanted)
        except TooManyError:
            too_low = count
        else:
            if found == wanted:
                return _Bracket(reached if _grows_steadily(request) else count)
            too_high, found_above = count, found
        count = (too_low + too_high) // 2
    if too_low >= least_count:
        return _Bracket(too_high, found_above)
    return _Bracket(min(too_high, baskets.count))


def _grows_steadily(request: Request) -> bool:
    """Whether a lower support only adds results: not so for maximal or tested ones."""
    if request.rules is None:
        return request.kind != "maximal"
    return request.rules.max_p_value is None


def _first_guess(sql: Executor, baskets: Baskets, wanted: int) -> int:
    """The count at which there are about enough items to make the wanted number of pairs."""
    with sql.throwaway():
        items = sql.scratch("mining/itemsets/item_counts", baskets=baskets, support=Support())
        place = min(items.rows, int(wanted**0.5) + 1)
        _, count = sql.row("mining/most_frequent", results=items, most=place)
    return int(count)


def _most_frequent(
    sql: Executor, baskets: Baskets, request: Request, count: int, most: int
) -> tuple[int, int]:
    with sql.throwaway():
        findings = analyse(sql, baskets, Support(count=count), request)
        results = findings.rules or findings.itemsets
        found, least_count = sql.row("mining/most_frequent", results=results, most=most)
    return found, least_count
