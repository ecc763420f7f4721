"""Each kernel against brute force, on seeded random baskets."""

import random
from fractions import Fraction

import pytest

import robustsql
from robustsql.itemsets import bitmaps, masks
from tests.baskets import found_itemsets, found_rules, frame, true_itemsets, true_rules


@pytest.fixture(params=["masks", "item bitmaps", "pair bitmaps"])
def kernel(request, monkeypatch):
    if request.param != "masks":
        monkeypatch.setattr(masks, "MOST_ITEMS", 0)
        cost = 10**9 if request.param == "item bitmaps" else 0
        monkeypatch.setattr(bitmaps, "WORDS_PER_LISTED_PAIR", cost)


def random_baskets(draw):
    chances = {item: draw.choice([0.1, 0.4, 0.7, 1]) for item in "abcdefgh"[: draw.randint(1, 8)]}
    size = draw.choice([1, 5, 20, 200])
    baskets = [{item for item in chances if draw.random() < chances[item]} for _ in range(size)]
    return [basket or {"a"} for basket in baskets]


@pytest.mark.parametrize("seed", range(12))
def test_itemsets_and_rules_equal_brute_force(kernel, seed):
    draw = random.Random(seed)
    baskets = random_baskets(draw)
    min_count = draw.randint(1, max(1, len(baskets) // 4))
    confidence = Fraction(draw.randint(0, 4), 4)
    longest = draw.choice([None, None, 1, 2, 3])

    run = robustsql.mine(
        frame(baskets), min_count=min_count, min_confidence=confidence, max_length=longest
    )

    itemsets = true_itemsets(baskets, min_count).items()
    rules = true_rules(baskets, min_count, confidence).items()
    assert found_itemsets(run) == {s: n for s, n in itemsets if len(s) <= (longest or 8)}
    assert found_rules(run) == {r: n for r, n in rules if len(r[0] + r[1]) <= (longest or 8)}
