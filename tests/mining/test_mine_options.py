"""What `mine` can be asked for, against brute force on seeded random baskets."""

import json
import random
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import robustsql
from tests.mining.oracle import (
    found_itemsets,
    found_rules,
    frame,
    parse,
    random_baskets,
    subsets,
    true_itemsets,
    true_rules,
)

SEEDS = range(6)


def varied_baskets(seed):
    return random_baskets(random.Random(seed), items="abcdefg", size=40)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", ["closed", "maximal"])
def test_closed_and_maximal(kernel, kind, seed):
    baskets = varied_baskets(seed)
    longest = [None, 2][seed % 2]
    counts = true_itemsets(baskets, 3)

    def is_absorbed(itemset):
        supersets = [other for other in counts if set(itemset) < set(other)]
        return any(kind == "maximal" or counts[other] == counts[itemset] for other in supersets)

    run = robustsql.mine(frame(baskets), min_count=3, kind=kind, max_length=longest, rules=False)
    assert found_itemsets(run) == {
        itemset: count
        for itemset, count in counts.items()
        if not is_absorbed(itemset) and len(itemset) <= (longest or 9)
    }


@pytest.mark.parametrize("seed", range(20))
def test_constraints_equal_a_filter(seed):
    draw = random.Random(seed)
    baskets = varied_baskets(seed)
    items = sorted(set().union(*baskets))
    options = {}
    for side in ("antecedent", "consequent"):
        options[f"in_{side}"] = draw.sample(items, draw.choice([0, 0, 1, 2]))
        options[f"not_in_{side}"] = draw.sample(items, draw.choice([0, 0, 1]))
        options[f"min_{side}"] = draw.choice([1, 1, 2])
        options[f"max_{side}"] = draw.choice([None, 2, 3])

    def meets(side, held):
        return (
            (not options[f"in_{side}"] or set(held) & set(options[f"in_{side}"]))
            and not set(held) & set(options[f"not_in_{side}"])
            and options[f"min_{side}"] <= len(held) <= (options[f"max_{side}"] or 9)
        )

    run = robustsql.mine(frame(baskets), min_count=2, min_confidence="20%", **options)
    assert found_rules(run) == {
        (left, right): count
        for (left, right), count in true_rules(baskets, 2, Fraction(1, 5)).items()
        if meets("antecedent", left) and meets("consequent", right)
    }


@pytest.mark.parametrize("seed", SEEDS)
def test_redundant_rules_are_those_that_a_more_general_one_matches(seed):
    baskets = varied_baskets(seed)
    counts = true_itemsets(baskets, 2)

    def confidence(left, right):
        return Fraction(counts[tuple(sorted(left + right))], counts[left])

    run = robustsql.mine(frame(baskets), min_count=2, min_confidence=0.5, non_redundant=True)
    assert found_rules(run) == {
        (left, right): count
        for (left, right), count in true_rules(baskets, 2, Fraction(1, 2)).items()
        if all(confidence(s, right) < confidence(left, right) for s in subsets(left) if s != left)
    }


@pytest.mark.parametrize("seed", SEEDS)
def test_lift_is_compared_exactly(seed):
    baskets = varied_baskets(seed)
    counts = true_itemsets(baskets, 2)
    run = robustsql.mine(frame(baskets), min_count=2, min_confidence=0, min_lift=1)
    assert found_rules(run) == {
        (left, right): count
        for (left, right), count in true_rules(baskets, 2, 0).items()
        if count * len(baskets) >= counts[left] * counts[right]
    }


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("k", [1, 25, 100_000])
def test_top_k_keeps_the_most_frequent_and_their_ties(seed, k):
    baskets = varied_baskets(seed)
    of_rules = seed % 2 == 0
    everything = true_rules(baskets, 1, Fraction(1, 2)) if of_rules else true_itemsets(baskets, 1)
    least = sorted(everything.values(), reverse=True)[:k][-1]

    run = robustsql.mine(frame(baskets), top_k=k, min_confidence=0.5, rules=of_rules)

    found = found_rules(run) if of_rules else found_itemsets(run)
    assert found == {each: count for each, count in everything.items() if count >= least}


@pytest.mark.parametrize("correction", ["holm", "bonferroni", "none"])
def test_corrections_for_many_tests(correction):
    source = frame(parse("ab*12, abc*6, c*10, cd*7, d*3, ad*2, e*15"))
    options = {"min_count": 2, "min_confidence": 0, "correction": correction}
    rules = robustsql.mine(source, max_p_value=1, **options).table("rules").sort_values("fisher_p")
    p, tests = rules.fisher_p.to_numpy(), len(rules)
    holm = np.maximum.accumulate(p * np.arange(tests, 0, -1))
    expected = np.minimum(1, {"holm": holm, "bonferroni": p * tests, "none": p}[correction])
    np.testing.assert_allclose(rules.adjusted_p, expected)

    significant = robustsql.mine(source, max_p_value=0.05, **options).table("rules")
    assert 0 < len(significant) == sum(expected <= 0.05) < tests


def test_measures_at_their_edges():
    run = robustsql.mine(frame(parse("axy*2, ay, a")), min_count=1, min_confidence=0, max_p_value=1)
    rules = run.table("rules")
    rules.index = ["".join(left) + ">" + "".join(right) for left, right in rules.iloc[:, :2].values]

    certain = rules.loc["x>y"]
    assert (certain.conviction, certain.odds_ratio, certain.certainty) == (np.inf, np.inf, 1)
    # Every basket holds a, so the rule says nothing.
    vacuous = rules.loc["x>a"]
    assert pd.isna(vacuous.odds_ratio)
    assert (vacuous.zhang, vacuous.certainty, vacuous.chi_square) == (0, 0, 0)
    assert (vacuous.chi_square_p, vacuous.fisher_p) == pytest.approx((1, 1))


def test_ratings_are_mined_as_likes_and_dislikes():
    rows = [(1, "x", 5), (1, "y", 1), (2, "x", 4), (2, "y", 3), (3, "x", 2), (3, "y", 2)]
    source = pd.DataFrame(rows, columns=["user_id", "item_id", "rating"])
    run = robustsql.mine(source, rating_col="rating", min_count=2, min_confidence=1)
    assert found_rules(run) == {(("like x",), ("dislike y",)): 2}


def test_likes_and_dislikes_go_by_the_items_names():
    Path("ratings.csv").write_text("user,item,rating,title\n1,7,5,Up\n1,8,1,Heat\n")
    options = {"name_col": "title", "min_count": 1, "in_consequent": ["dislike Heat"]}
    run = robustsql.mine("ratings.csv", **options)
    assert found_rules(run) == {(("like 7",), ("dislike 8",)): 1}
    assert run.summary.finding.startswith("Found 1 rule and")
    (rule,) = json.loads(robustsql.export(run, out="rules.json", with_names=True).read_text())
    assert (rule["antecedent_names"], rule["consequent_names"]) == (["like Up"], ["dislike Heat"])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"min_support": 5}, "`min_support` must be a share above 0 and at most 1"),
        ({"min_support": 0}, "`min_support` must be"),
        ({"min_confidence": "101%"}, "`min_confidence` must be"),
        ({"min_count": 0.5}, "`min_count` must be a whole number"),
        ({"kind": "open"}, "one of frequent, closed, maximal"),
        ({"min_support": 0.1, "min_count": 2}, "not both"),
        ({"top_k": 5, "min_count": 2}, "`top_k` finds the support"),
        ({"rules": False, "non_redundant": True}, "`non_redundant=True` is about rules"),
        ({"min_antecedent": 3, "max_antecedent": 2}, "is above `max_antecedent`"),
        ({"in_consequent": "buter"}, "Did you mean 'butter'"),
    ],
)
def test_bad_options_name_their_cause(options, cause):
    with pytest.raises(robustsql.RobustSQLError, match=cause):
        robustsql.mine(frame([{"bread", "butter"}]), **options)
