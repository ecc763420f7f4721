"""The default method leaves no pile under the threshold, and only its user can repeat it."""

import random
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import robustsql
from robustsql.hiding import survey, thin
from robustsql.mining.itemsets import Limits
from tests.hiding.oracle import baskets_of
from tests.hiding.test_hide import hidden_file, leaks, lifted, mixed_baskets
from tests.mining.oracle import frame, parse, true_itemsets, true_rules

BASKETS = mixed_baskets(0, 3_000)
PAIRS = {"min_count": 100, "min_confidence": 0.2, "max_length": 2}


def edited(baskets, **options):
    return set(robustsql.hide(frame(baskets), hide="a", **PAIRS | options).table("edits").basket_id)


@pytest.mark.parametrize(
    "secret", [{"hide": "a"}, {"hide_rule": "b => a"}, {"hide_itemset": "a, b"}]
)
def test_one_item_loses_the_same_share_with_every_partner(secret):
    run, written = hidden_file(BASKETS, "thin", **PAIRS | secret)
    (item,) = set(run.table("edits").item_id)
    before, after = (true_itemsets(each, 1) for each in (BASKETS, written))
    shares = [after[pair] / before[pair] for pair in before if len(pair) == 2 and item in pair]
    assert max(shares) - min(shares) < 0.08
    bar = 100 if "hide_itemset" in secret else 0.2 * before["b",]
    assert 0.45 < after["a", "b"] / bar < 1


def test_the_strongest_rule_lands_in_no_fixed_place():
    baskets = parse("xy*900, x*100")
    options = {"hide": "y", "min_count": 1, "min_confidence": 0.5}
    runs = [robustsql.hide(frame(baskets), seed=seed, **options) for seed in range(5)]
    counts = [900 - len(run.table("edits")) for run in runs]
    assert max(counts) - min(counts) > 25
    assert 0.49 * 500 < min(counts) < max(counts) < 0.96 * 500


def test_a_thinned_item_moves_to_longer_baskets_as_items_that_sell_less_do():
    draw = np.random.default_rng(0)
    zeal = draw.lognormal(0, 1, (3_000, 1))
    held = draw.random((3_000, 60)) < 1 - np.exp(-zeal * 6 / (3 + np.arange(60)))
    lines = pd.DataFrame(np.argwhere(held), columns=["basket_id", "item_id"])
    left = robustsql.hide(lines, hide=0, **PAIRS | {"min_confidence": 0.5}).table("sanitized")
    kept = left.basket_id[left.item_id == 0]
    sizes, sales = np.log(held.sum(1).clip(1)), held.sum(0)
    mean_sizes = sizes @ held / sales
    slope = np.polyfit(np.log(sales), mean_sizes, 1)[0]
    expected = thin.SLOPE_FACTOR * slope * np.log(len(kept) / sales[0])
    assert expected > 0.1
    assert sizes[kept].mean() - mean_sizes[0] == pytest.approx(expected, rel=0.3)


def test_draws_depend_on_the_seed_and_on_lines_that_the_recipient_lacks():
    first = edited(BASKETS)
    assert edited(BASKETS) == first
    guess = [basket - {"a"} if at == min(first) else basket for at, basket in enumerate(BASKETS, 1)]
    candidates = sum("a" in basket for basket in BASKETS)
    for other in (edited(BASKETS, seed=1), edited(guess)):
        by_chance = len(first) * len(other) / candidates
        assert len(first & other) == pytest.approx(by_chance, rel=0.08)
        assert by_chance < 0.8 * min(len(first), len(other))


def test_ratings_lose_likes_and_dislikes_alike():
    draw = random.Random(0)
    rows = [(user, item, draw.randint(1, 5)) for user in range(1_000) for item in "abcd"]
    ratings = pd.DataFrame(rows, columns=["user_id", "item_id", "rating"])
    left = robustsql.hide(ratings, hide="a", **PAIRS).table("sanitized").query("item_id == 'a'")
    assert len(left) < 500
    assert left.rating.mean() == pytest.approx(3, abs=0.2)


def test_no_rule_is_left_with_a_lift_or_a_margin():
    baskets, lift = mixed_baskets(0), Fraction(3, 2)
    _, written = hidden_file(
        baskets, "thin", hide="a", min_count=2, min_confidence=0, min_lift=lift
    )
    assert any("a" in right for _, right in lifted(baskets, 2, 0, lift))
    assert not any("a" in right for _, right in lifted(written, 2, 0, lift))
    _, written = hidden_file(baskets, "thin", hide="a", min_count=5, min_confidence=0.5, margin=0.4)
    assert leaks(written, "a", 3, Fraction(3, 10)) == []


@pytest.mark.parametrize("hidden", ["a", "abc"])
def test_side_effects_equal_those_of_mining_everything(hidden):
    baskets = mixed_baskets(5, 200)
    run, written = hidden_file(baskets, "thin", hide=list(hidden), min_count=4, min_confidence=0.4)
    before, after = (true_rules(each, 4, Fraction(2, 5)) for each in (baskets, written))
    changes = run.table("rule_changes")
    found = dict(zip(zip(changes.antecedent, changes.consequent), changes.count_before))  # noqa: B905
    assert found.keys() == before.keys() ^ after.keys()
    assert all(found[rule] == before[rule] for rule in before.keys() - after.keys())


def test_a_bundle_that_the_hidden_item_is_not_in_costs_nothing():
    bundle = {f"item {number}" for number in range(40)}
    baskets = [bundle] * 3 + [{"y", item} for item in bundle] * 3 + parse("xy*4")
    run = robustsql.hide(frame(baskets), hide="y", min_count=3, min_confidence=0.9)
    assert len(run.table("sensitive_rules")) == 1
    assert run.table("side_effects").counted_length.isna().all()


@pytest.mark.parametrize("method", ["thin", "cover"])
def test_a_bundle_with_too_many_rules_is_hidden_by_its_short_ones(method):
    bundle = {"y", *(f"item {number}" for number in range(40))}
    run, written = hidden_file([bundle] * 4, method, hide="y", min_count=3, min_confidence=0.5)
    assert sum("y" in basket for basket in written) < 3
    assert list(run.table("side_effects").counted_length) == [3]


def test_a_long_rule_is_found_when_rules_are_taken_by_length(monkeypatch):
    monkeypatch.setattr(survey, "QUICK_LIMITS", Limits(1, 1))
    baskets = parse("abcdy*3, abc*3, abd*3, acd*3, bcd*3")
    run = robustsql.hide(frame(baskets), hide="y", min_count=3, min_confidence=0.9)
    assert [len(left) for left, _ in leaks(baskets, "y", 3, 0.9)] == [4]
    assert leaks(baskets_of(run.table("sanitized")), "y", 3, 0.9) == []


def test_a_line_goes_as_often_where_it_is_alone():
    _, written = hidden_file(parse("xy*500, y*500, x*100"), "thin", hide="y", **PAIRS)
    assert written.count({"y"}) == pytest.approx(written.count({"x", "y"}), rel=0.3)


def test_the_proof_holds_with_the_emptied_baskets_and_without():
    # What is left is so little that a share of it is a far lower count.
    baskets = parse("xy*40, y*300, z*20")
    _, written = hidden_file(baskets, "thin", hide="y", min_support=0.1, min_confidence=0)
    assert written.count({"x", "y"}) < 0.1 * len(written)
    # Without them every lift is lower, which must not pass for hiding.
    options = {"min_count": 5, "min_confidence": 0, "min_lift": 1.1}
    _, written = hidden_file(parse("xy*40, y*600, z*100"), "thin", hide="y", **options)
    assert lifted(written + [set()] * (740 - len(written)), 5, 0, Fraction(11, 10)) == []


def test_a_best_seller_falls_behind_others_but_keeps_part_of_its_lines():
    for others, kept in ((400, 400), (100, 300)):
        baskets = parse(f"xy*100, y*900, a*{others}, b*{others}, c*{others}, d*{others}")
        _, written = hidden_file(baskets, "thin", hide="y", **PAIRS)
        assert sum("y" in basket for basket in written) == pytest.approx(kept, abs=1)


@pytest.mark.parametrize(
    ("text", "layout"),
    [
        ("x,y\n" * 9 + "y\n" * 9, "baskets"),
        ("x,y\n" + "1,1\n" * 9 + "0,1\n" * 9, "wide"),
        ("x,y\n" + "on,on\n" * 9 + ",on\n" * 9, "attributes"),
    ],
)
def test_an_emptied_basket_leaves_no_row(text, layout):
    Path("data.csv").write_text(text)
    options = {"hide": "y=on" if layout == "attributes" else "y", "layout": layout, "after": "none"}
    for out in ("safe.csv", "safe.parquet"):
        robustsql.hide("data.csv", min_count=1, min_confidence=0.1, out=out, **options)
    assert len(Path("safe.csv").read_text().splitlines()) == 9 + (layout != "baskets")
    assert len(pd.read_parquet("safe.parquet")) == 9


def test_nothing_is_written_if_nothing_is_left():
    with pytest.raises(robustsql.RobustSQLError, match="No line would be left"):
        robustsql.hide(frame(parse("xy*3")), hide=["x", "y"], min_count=1, min_confidence=0)
