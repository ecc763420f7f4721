"""Mining on public data sets, against published counts, mlxtend, PyFIM and SciPy."""

import csv

import fim
import numpy as np
import pandas as pd
import pytest
from mlxtend.frequent_patterns import association_rules, fpgrowth
from mlxtend.preprocessing import TransactionEncoder
from scipy import stats

import robustsql
from tests.mining.oracle import found_itemsets, found_rules, frame

SIDES = ["antecedent", "consequent"]


@pytest.fixture(scope="module")
def groceries(data):
    with (data / "groceries/groceries.csv").open() as file:
        return [{item.strip() for item in row} for row in csv.reader(file)]


def by_sides(rules):
    return (
        rules.assign(**{side: [tuple(sorted(s)) for s in rules[side]] for side in SIDES})
        .set_index(SIDES)
        .sort_index()
    )


@pytest.mark.parametrize("name", ["chess", "mushroom", "retail", "T10I4D100K"])
def test_itemset_counts_equal_the_published_ones(data, name):
    counts = pd.read_csv(data / "fimi/counts.csv", dtype={"min_support": str})
    # The benchmark checks the rows above a million.
    rows = counts.query("dataset == @name and frequent_itemsets < 1e6")
    assert len(rows)
    for row in rows.itertuples():
        run = robustsql.mine(data / f"fimi/{name}.dat", min_support=row.min_support, rules=False)
        assert run.summary.finding.startswith(f"Found {row.frequent_itemsets:,} ")
        assert run.table("levels")["itemsets"].sum() == row.frequent_itemsets


@pytest.mark.parametrize("support", [0.01, 0.002])
def test_itemsets_rules_and_measures_equal_mlxtend(data, groceries, support):
    encoder = TransactionEncoder()
    one_hot = pd.DataFrame(encoder.fit_transform(groceries), columns=encoder.columns_)
    itemsets = fpgrowth(one_hot, support, use_colnames=True)
    # mlxtend's floats lose some rules that meet a threshold exactly, so this one is never met.
    theirs = association_rules(itemsets, len(groceries), min_threshold=0.20001)
    theirs = by_sides(theirs.rename(columns={f"{side}s": side for side in SIDES}))

    run = robustsql.mine(
        data / "groceries/groceries.csv", min_support=support, min_confidence=0.20001
    )

    assert found_itemsets(run) == {
        tuple(sorted(row.itemsets)): round(row.support * len(groceries))
        for row in itemsets.itertuples()
    }
    ours = by_sides(run.table("rules")).rename(columns={"zhang": "zhangs_metric"})
    assert list(ours.index) == list(theirs.index)
    measures = (
        "support confidence lift leverage conviction zhangs_metric jaccard certainty kulczynski"
    )
    for measure in measures.split():
        np.testing.assert_allclose(ours[measure], theirs[measure], 1e-9, 1e-12, err_msg=measure)
    both, left, right = (theirs[f"{side}support"] for side in ("", "antecedent ", "consequent "))
    np.testing.assert_allclose(ours.cosine, both / np.sqrt(left * right))
    np.testing.assert_allclose(ours.imbalance_ratio, abs(left - right) / (left + right - both))


def test_p_values_and_odds_ratios_equal_scipy(groceries):
    run = robustsql.mine(
        frame(groceries), min_support=0.01, min_confidence=0, max_p_value=1, correction="fdr"
    )
    rules = run.table("rules")
    assert rules.fisher_p.min() < 1e-50 and rules.fisher_p.max() > 0.99  # noqa: PT018
    for rule in rules.itertuples():
        both = rules["count"][rule.Index]
        left, right = rule.antecedent_count - both, rule.consequent_count - both
        table = [[both, left], [right, len(groceries) - both - left - right]]
        fisher = stats.fisher_exact(table, alternative="greater")
        chi = stats.chi2_contingency(table, correction=False)
        ours = rule.odds_ratio, rule.fisher_p, rule.chi_square, rule.chi_square_p
        np.testing.assert_allclose(ours, (*fisher, chi.statistic, chi.pvalue), 1e-8)
    np.testing.assert_allclose(rules.adjusted_p, stats.false_discovery_control(rules.fisher_p))


@pytest.mark.parametrize(("kind", "target"), [("closed", "c"), ("maximal", "m")])
def test_closed_and_maximal_equal_pyfim(groceries, kind, target):
    theirs = fim.fpgrowth(groceries, target=target, supp=-5, report="a")
    run = robustsql.mine(frame(groceries), min_count=5, kind=kind, rules=False)
    assert found_itemsets(run) == {tuple(sorted(items)): count for items, count in theirs}


def test_a_constrained_run_equals_the_filtered_full_run_and_counts_less(groceries):
    thresholds = {"min_support": 0.001, "min_confidence": 0.1}
    full = robustsql.mine(frame(groceries), **thresholds)
    narrow = robustsql.mine(frame(groceries), in_consequent="coffee", **thresholds)

    wanted = {rule: count for rule, count in found_rules(full).items() if "coffee" in rule[1]}
    assert wanted
    assert found_rules(narrow) == wanted
    assert narrow.table("levels").candidates.sum() < full.table("levels").candidates.sum()


def test_with_no_threshold_the_chosen_ones_are_printed_and_give_a_useful_answer(data, cli):
    result = cli("mine", data / "groceries/groceries.csv", "--format", "csv")
    assert "The support was chosen for you" in result.stderr
    assert "confidence 25%" in " ".join(result.stderr.split())
    assert 500 <= len(result.stdout.splitlines()) < 600
