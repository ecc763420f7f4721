"""Finds the support that gives a wanted number of results."""

from dataclasses import replace

from robustsql.data.baskets import Baskets
from robustsql.engine import Executor
from robustsql.mining.analysis import Request, analyse
from robustsql.mining.itemsets import Limits, Support
from robustsql.mining.itemsets.search import TooManyError

# A trial that finds this many itemsets or rules for each one wanted has gone too low.
OVERSHOOT = 1_000


def count_for_top(
    sql: Executor, baskets: Baskets, request: Request, wanted: int, least_count: int = 1
) -> int:
    """The highest minimum count that gives `wanted` rules, or itemsets when no rules are asked for.

    Where a lower count can also remove results, the first count tried that gives enough. If
    none does, the lowest count that stays within the limits and `least_count`.
    """
    most = OVERSHOOT * max(wanted, 100)
    limits = Limits(min(most, request.limits.itemsets), min(most, request.limits.rules))
    trial = replace(request, limits=limits)
    too_low, too_high = least_count - 1, baskets.count + 1
    count = _first_guess(sql, baskets, wanted)
    while too_high - too_low > 1:
        count = min(max(count, too_low + 1), too_high - 1)
        try:
            reached = _count_at(sql, baskets, trial, count, wanted)
        except TooManyError:
            too_low = count
        else:
            if reached is not None:
                return reached if _grows_steadily(request) else count
            too_high = count
        count = (too_low + too_high) // 2
    return min(too_high, baskets.count)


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
        count: int = sql.value("mining/count_at", results=items, place=place)
    return count


def _count_at(
    sql: Executor, baskets: Baskets, request: Request, count: int, place: int
) -> int | None:
    with sql.throwaway():
        findings = analyse(sql, baskets, Support(count=count), request)
        results = findings.rules or findings.itemsets
        reached: int | None = sql.value("mining/count_at", results=results, place=place)
    return reached
