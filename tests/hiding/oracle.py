"""Independent answers for rule hiding: PyFIM as the outside miner, and SciPy for the optimum."""

import math
from collections import defaultdict
from fractions import Fraction
from functools import reduce
from operator import and_

import fim
import numpy as np
import scipy.optimize
import scipy.sparse


def baskets_of(lines, basket="basket_id", item="item_id"):
    baskets = defaultdict(set)
    for basket_id, item_id in zip(lines[basket].tolist(), lines[item].tolist(), strict=True):
        baskets[basket_id].add(item_id)
    return list(baskets.values())


def mined_rules(baskets, support, confidence, holding=None):
    """{(left, item): (count, count of left)} for the rules with one item on the right.

    With `holding`, only rules that hold one of those items, which is far less to mine.
    """
    min_count = math.ceil(Fraction(support) * len(baskets))
    if holding is not None:
        return _rules_holding(baskets, min_count, Fraction(confidence), holding)
    # PyFIM leaves out an itemset that every basket holds, so one basket holds nothing.
    found = fim.fpgrowth([*map(list, baskets), []], target="s", supp=-min_count, report="a")
    counts = {frozenset(items): count for items, count in found}
    confidence = Fraction(confidence)
    return {
        (left, item): (count, counts[left])
        for itemset, count in counts.items()
        for item in itemset
        if (left := itemset - {item}) and count >= confidence * counts[left]
    }


def _rules_holding(baskets, min_count, confidence, items):
    holders = defaultdict(int)
    for number, basket in enumerate(baskets):
        for item in basket:
            holders[item] |= 1 << number
    rules = {}
    for item in items:
        theirs = [list(basket - {item}) for basket in baskets if item in basket]
        for partners, count in fim.fpgrowth([*theirs, []], target="s", supp=-min_count, report="a"):
            for right in (*partners, item):
                left = frozenset((*partners, item)) - {right}
                left_count = reduce(and_, map(holders.get, left)).bit_count()
                if count >= confidence * left_count:
                    rules[left, right] = (count, left_count)
    return rules


def lost_rules(baskets, sanitized, item, support, confidence):
    """How many innocent rules with one item on the right are gone."""
    before, after = (mined_rules(each, support, confidence) for each in (baskets, sanitized))
    return sum(right != item for _, right in before.keys() - after.keys())


def fewest_deletions(baskets, item, support, confidence, seconds=10):
    """The optimum of the covering problem, or a lower bound on it if time runs out."""
    min_count = math.ceil(Fraction(support) * len(baskets))
    holders = [basket for basket in baskets if item in basket]
    rows, needs = [], []
    for (left, right), (count, left_count) in mined_rules(baskets, support, confidence).items():
        if right == item:
            rows.append([left <= basket for basket in holders])
            by_confidence = math.floor(count - Fraction(confidence) * left_count)
            needs.append(min(count - min_count, by_confidence) + 1)
    ones = np.ones(len(holders))
    solution = scipy.optimize.milp(
        ones,
        constraints=scipy.optimize.LinearConstraint(scipy.sparse.csr_array(rows, dtype=int), needs),
        integrality=ones,
        bounds=scipy.optimize.Bounds(0, 1),
        options={"time_limit": seconds},
    )
    return math.ceil(solution.mip_dual_bound - 1e-6)
