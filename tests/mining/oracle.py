"""Small basket inputs, and the brute-force oracle for itemsets and rules."""

from collections import Counter
from fractions import Fraction
from itertools import combinations

import pandas as pd


def parse(short):
    """`"xy*2, z"` is two baskets of x and y, and one of z."""
    parts = (part.strip().partition("*") for part in short.split(","))
    return [set(items) for items, _, times in parts for _ in range(int(times or 1))]


def random_baskets(draw, items, size):
    chances = {item: draw.choice([0.1, 0.4, 0.7, 1]) for item in items}
    baskets = [{item for item in items if draw.random() < chances[item]} for _ in range(size)]
    return [basket or {items[0]} for basket in baskets]


def frame(baskets):
    lines = [(number, item) for number, basket in enumerate(baskets, 1) for item in sorted(basket)]
    return pd.DataFrame(lines, columns=["basket_id", "item_id"])


def subsets(items):
    return (each for size in range(1, len(items) + 1) for each in combinations(sorted(items), size))


def true_itemsets(baskets, min_count):
    counts = Counter(itemset for basket in baskets for itemset in subsets(basket))
    return {itemset: count for itemset, count in counts.items() if count >= min_count}


def true_rules(baskets, min_count, min_confidence):
    counts = true_itemsets(baskets, min_count)
    return {
        (left, tuple(item for item in itemset if item not in left)): count
        for itemset, count in counts.items()
        for left in subsets(itemset)
        if left != itemset and Fraction(count, counts[left]) >= min_confidence
    }


def found_itemsets(run):
    table = run.table("itemsets")
    found = dict(zip(map(tuple, table["items"]), table["count"], strict=True))
    assert len(found) == len(table)
    return found


def found_rules(run):
    table = run.table("rules")
    sides = zip(map(tuple, table["antecedent"]), map(tuple, table["consequent"]), strict=True)
    found = dict(zip(sides, table["count"], strict=True))
    assert len(found) == len(table)
    return found
