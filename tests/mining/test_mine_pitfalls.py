"""Faults that users of other miners have reported, and the hiding paper's example."""

import json

import pandas as pd
import pytest

import robustsql
from tests.mining.oracle import found_itemsets, found_rules, frame, parse, true_rules


def mine(short, **options):
    return robustsql.mine(frame(parse(short)), **options)


def test_the_hiding_papers_table_1_has_nine_rules(kernel):
    rules = found_rules(mine("ABC*3, AB, A, AC", min_support="33%", min_confidence="70%"))
    named = {"".join(left) + "=>" + "".join(right) for left, right in rules}
    assert named == {"B=>A", "C=>A", "B=>C", "C=>B", "AB=>C", "AC=>B", "BC=>A", "C=>AB", "B=>AC"}


def test_a_support_that_is_met_exactly():
    assert found_itemsets(mine("xy*7, xz*20, yz*20, z*53", min_support=0.07))["x", "y"] == 7
    assert set(found_itemsets(mine("xy*2, z, w", min_support=0.5))) == {("x",), ("y",), ("x", "y")}


@pytest.mark.parametrize(("short", "confidence"), [("xy*3, x, z", 0.75), ("xy*5, x", 5 / 6)])
def test_a_confidence_that_is_met_exactly(short, confidence):
    assert (("x",), ("y",)) in found_rules(mine(short, min_count=1, min_confidence=confidence))
    assert (("x",), ("y",)) not in found_rules(
        mine(short, min_count=1, min_confidence=confidence + 1e-13)
    )


def test_rules_beside_maximal_itemsets_come_from_full_counts():
    short = "xyz*3, xy*2, x*4, z"
    run = mine(short, min_count=2, min_confidence=0.5, kind="maximal")
    assert found_itemsets(run) == {("x", "y", "z"): 3}
    assert found_rules(run) == true_rules(parse(short), 2, 0.5)


def test_there_is_no_silent_length_cap(kernel):
    assert len(found_itemsets(mine("abcdefghi", min_count=1, rules=False))) == 511


@pytest.mark.parametrize("items", [40, 100, 3_000, 200_000])
def test_one_long_basket_at_count_1_is_refused(items):
    with pytest.raises(
        robustsql.RobustSQLError, match=r"10,000,000 frequent itemsets.*`max_length`"
    ):
        robustsql.mine(frame([range(items)]), min_count=1, memory_limit="500MB")


def test_one_long_basket_among_many_is_refused():
    baskets = [range(100_000), *([item] for item in range(100_000))]
    for min_count in (1, 2):
        with pytest.raises(robustsql.RobustSQLError, match="which is the limit"):
            robustsql.mine(frame(baskets), min_count=min_count, memory_limit="1GB")


def test_a_length_cap_makes_a_long_basket_minable(kernel):
    run = robustsql.mine(frame([range(40)]), min_count=1, max_length=3, rules=False)
    assert len(found_itemsets(run)) == 40 + 780 + 9_880


def test_the_limits_are_exact(kernel):
    options = {"min_count": 1, "min_confidence": 0}
    assert len(found_rules(mine("abcd", max_itemsets=15, max_rules=50, **options))) == 50
    with pytest.raises(robustsql.RobustSQLError, match="`max_itemsets`"):
        mine("abcd", max_itemsets=14, **options)
    with pytest.raises(robustsql.RobustSQLError, match="`max_rules`"):
        mine("abcd", max_rules=49, **options)


def test_too_many_rules_are_refused_before_they_are_made():
    with pytest.raises(robustsql.RobustSQLError, match=r"20,000,000 rules.*`min_confidence`"):
        robustsql.mine(frame([range(20)]), min_count=1, memory_limit="1GB")


def test_200_000_baskets_with_their_own_items_need_little_memory():
    source = pd.DataFrame({"basket_id": range(200_000), "item_id": range(200_000)})
    run = robustsql.mine(source, min_count=1, memory_limit="200MB")
    assert run.table("levels").itemsets.sum() == 200_000


def test_a_support_that_nothing_reaches_gives_the_best_one_seen():
    run = mine("xy*2, z, w", min_support=0.9)
    assert run.table("itemsets").empty
    assert run.table("rules").empty
    assert any("The best is 50% (2 baskets)" in note for note in run.summary.notes)


def test_infinite_conviction_is_valid_json(cli):
    frame(parse("xy*2, z")).to_csv("baskets.csv", index=False)
    printed = cli("mine", "baskets.csv", "--min-count", 2, "--format", "json").stdout
    rules = json.loads(printed, parse_constant=pytest.fail)
    assert [float(rule["conviction"]) for rule in rules] == [float("inf")] * 2


def test_redundancy_pruning_on_half_a_million_rules():
    run = robustsql.mine(frame([range(12)]), min_count=1, non_redundant=True)
    # All 523,250 rules are certain, so only those with one item on the left say anything new.
    assert len(run.table("rules")) == 12 * (2**11 - 1)


def with_bundle(size):
    """Thirty of a hundred baskets hold one bundle, and the others an item of their own."""
    bundle = {f"k{number}" for number in range(size)}
    return frame([bundle] * 30 + [{f"own{number}"} for number in range(70)])


@pytest.mark.parametrize(("size", "options"), [(11, {"top_k": 10}), (12, {})])
def test_rules_that_all_tie_are_found(size, options):
    run = robustsql.mine(with_bundle(size), **options)

    # Each item is on the left, on the right or left out, and neither side is empty.
    assert run.sql("select count(*) as n from rules").n[0] == 3**size - 2 ** (size + 1) + 1


@pytest.mark.parametrize("options", [{"top_k": 10}, {}])
def test_a_tie_past_the_limit_gives_its_pairs_and_says_so(options):
    run = robustsql.mine(with_bundle(40), **options)

    assert len(run.table("rules")) == 40 * 39
    assert any("tie at count 30" in note for note in run.summary.notes)


def test_a_refusal_names_the_long_basket():
    lines = frame([{"a", "b"}] * 5 + [{f"x{number}" for number in range(30)}])
    long_one = lines.basket_id.max()

    with pytest.raises(robustsql.RobustSQLError, match=f"basket, {long_one}, holds 30 frequent"):
        robustsql.mine(lines, min_count=1)
