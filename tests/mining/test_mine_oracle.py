"""Each kernel against brute force, on seeded random baskets."""

import random
from fractions import Fraction

import pytest

import robustsql
from robustsql.mining.itemsets import bitmaps, levels, masks
from tests.mining.oracle import (
    found_itemsets,
    found_rules,
    frame,
    parse,
    random_baskets,
    true_itemsets,
    true_rules,
)


@pytest.mark.parametrize("seed", range(12))
def test_itemsets_and_rules_equal_brute_force(kernel, seed):
    draw = random.Random(seed)
    baskets = random_baskets(draw, "abcdefgh"[: draw.randint(1, 8)], draw.choice([1, 5, 20, 200]))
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


@pytest.mark.parametrize("seed", range(3))
def test_more_items_than_one_word_holds(kernel, seed, monkeypatch):
    # Small blocks, batches and parts, so that these few baskets span several of each.
    monkeypatch.setattr(bitmaps, "BLOCK_SIZE", 16 * 63)
    monkeypatch.setattr(bitmaps, "LINES_PER_BATCH", 5_000)
    monkeypatch.setattr(levels, "WORDS_PER_PART", 10_000)
    draw = random.Random(seed)
    items = range([64, 127, 128][seed])
    weights = [1 / (1 + item) for item in items]
    baskets = [set(draw.choices(items, weights, k=draw.randint(1, 7))) for _ in range(3_000)]

    run = robustsql.mine(frame(baskets), min_count=3, min_confidence=0.5)

    assert found_itemsets(run) == true_itemsets(baskets, 3)
    assert found_rules(run) == true_rules(baskets, 3, Fraction(1, 2))


def test_no_basket_holds_the_only_candidate(kernel):
    baskets = parse("xy*2, xz*2, yz*2")

    run = robustsql.mine(frame(baskets), min_count=2, rules=False)

    assert found_itemsets(run) == true_itemsets(baskets, 2)


def test_masks_give_way_to_bitmaps_midway(monkeypatch):
    monkeypatch.setattr(masks, "SPARE_WORK", 3_000)
    draw = random.Random(1)
    baskets = [set(draw.sample(range(12), 6)) for _ in range(200)]

    run = robustsql.mine(frame(baskets), min_count=2, rules=False, keep_all=True)

    assert {"projections_1", "bitmaps_2"} <= set(run.tables())
    assert found_itemsets(run) == true_itemsets(baskets, 2)
