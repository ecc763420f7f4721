"""Each kernel against brute force, on seeded random baskets."""

import random
from fractions import Fraction

import fim
import pandas as pd
import pytest

import robustsql
from robustsql.data import baskets as basket_data
from robustsql.mining.itemsets import levels, listing, masks, pairs, words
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
    # Small batches and parts, so that these few baskets span several of each.
    monkeypatch.setattr(basket_data, "LINES_PER_BATCH", 5_000)
    monkeypatch.setattr(levels, "WORDS_PER_PART", 10_000)
    draw = random.Random(seed)
    items = range([64, 127, 128][seed])
    weights = [1 / (1 + item) for item in items]
    baskets = [set(draw.choices(items, weights, k=draw.randint(1, 7))) for _ in range(3_000)]

    run = robustsql.mine(frame(baskets), min_count=3, min_confidence=0.5)

    assert found_itemsets(run) == true_itemsets(baskets, 3)
    assert found_rules(run) == true_rules(baskets, 3, Fraction(1, 2))


@pytest.mark.parametrize(
    ("seed", "partner_words", "group_by"), [(0, 1, "shop"), (1, 2, None), (2, 8, "shop")]
)
def test_long_baskets_repeated_baskets_and_partners_that_share_bits(
    seed, partner_words, group_by, monkeypatch
):
    monkeypatch.setattr(pairs, "WORDS_PER_LISTED_PAIR", 0)
    monkeypatch.setattr(pairs, "LEAST_LONG_PAIRS", 0)
    monkeypatch.setattr(pairs, "LONG_SHARE", 0.015)
    monkeypatch.setattr(pairs, "LEAST_LONG_LENGTH", 0)
    monkeypatch.setattr(words, "MOST_PARTNER_WORDS", partner_words)
    draw = random.Random(seed)
    weights = [1 / (20 + item) for item in range(500)]
    kinds = [set(draw.choices(range(500), weights, k=draw.randint(1, 8))) for _ in range(900)]
    baskets = [kind for kind in kinds for _ in range(draw.choice([1, 1, 2, 3, 5, 13]))]
    draw.shuffle(baskets)
    lines = frame(baskets)
    lines["shop"] = lines.basket_id % 2 if group_by else 0

    run = robustsql.mine(lines, min_count=4, rules=False, group_by=group_by)

    steps = run.steps()
    assert "completed_pairs" in set(steps.table_name)
    assert steps.sql.str.contains("lone_basket").any() == (partner_words < 8)
    for shop, bought in lines.groupby("shop"):
        found = run.table("itemsets")
        found = found[found.group_id == shop] if group_by else found
        assert dict(zip(map(tuple, found["items"]), found["count"], strict=True)) == true_itemsets(
            list(bought.groupby("basket_id").item_id.agg(set)), 4
        )


@pytest.mark.parametrize(("seed", "slots"), [(0, 2**12), (1, 2**15), (2, 2**17)])
@pytest.mark.parametrize("by_masks", [False, True])
def test_pairs_in_several_arrays_equal_pyfim(seed, slots, by_masks, monkeypatch):
    monkeypatch.setattr(pairs, "WORDS_PER_LISTED_PAIR", 0)
    monkeypatch.setattr(listing, "MOST_SLOTS", slots)
    monkeypatch.setattr(words, "ITEMS_PER_PARTNER", 0 if by_masks else 1000)
    draw = random.Random(seed)
    weights = [1 / (100 + item) for item in range(900)]
    bundles = [draw.sample(range(900), 3) for _ in range(150)]
    baskets = [
        {*draw.choices(range(900), weights, k=draw.randint(1, 30)), *draw.choice(bundles)}
        for _ in range(2_000)
    ]

    run = robustsql.mine(frame(baskets), min_count=12, rules=False)

    expected = fim.fpgrowth(baskets, supp=-12, report="a")
    assert found_itemsets(run) == {tuple(sorted(items)): count for items, count in expected}
    steps = run.steps()
    assert steps.template.str.endswith("pair_buckets").sum() > 1
    assert steps.sql.str.contains("placed.mask_0").any() == by_masks


@pytest.mark.parametrize("seed", range(4))
def test_faulty_lines_change_no_count(kernel, seed):
    draw = random.Random(seed)
    shops, ids, items = ["a", "b", None], [*range(12), None], [*range(70), None]
    rows = [tuple(map(draw.choice, (shops, ids, items))) for _ in range(draw.choice([300, 3000]))]
    # An item that is in no complete line.
    lines = pd.DataFrame([*rows, ("a", None, 35.5)], columns=["shop", "basket_id", "item_id"])
    by_shop = {"group_by": "shop"} if seed % 2 else {}
    lines = lines if by_shop else lines.drop(columns="shop")
    clean = lines.dropna().drop_duplicates()

    run, expected = (
        robustsql.mine(each, min_count=2, max_length=2, rules=False, **by_shop)
        for each in (lines, clean)
    )

    pd.testing.assert_frame_equal(run.table("itemsets"), expected.table("itemsets"))
    is_empty = lines.basket_id.isna() & lines.item_id.isna()
    assert run.table("dropped_rows").rows.sum() == len(lines) - len(clean) - is_empty.sum()


@pytest.mark.parametrize("length", [2, 47, 48, 400])
def test_one_repeated_line_is_found_in_a_basket_of_any_length(length):
    lines = frame([range(length), range(1, length), [0]])
    repeated = pd.concat([lines, lines[1:2]])

    run = robustsql.mine(repeated, min_count=2, max_length=1, rules=False)

    assert found_itemsets(run) == {(item,): 2 for item in range(length)}
    assert run.table("dropped_rows").rows.sum() == 1


def test_no_basket_holds_the_only_candidate(kernel):
    baskets = parse("xy*2, xz*2, yz*2")

    run = robustsql.mine(frame(baskets), min_count=2, rules=False)

    assert found_itemsets(run) == true_itemsets(baskets, 2)


def test_masks_give_way_to_bitmaps_midway(monkeypatch):
    monkeypatch.setattr(masks, "SPARE_WORK", 3_000)
    monkeypatch.setattr(masks, "BITMAP_WORK_PER_LINE", 0)
    draw = random.Random(1)
    baskets = [set(draw.sample(range(12), 6)) for _ in range(200)]

    run = robustsql.mine(frame(baskets), min_count=2, rules=False, keep_all=True)

    assert {"projections_1", "bitmaps_2"} <= set(run.tables())
    assert found_itemsets(run) == true_itemsets(baskets, 2)
