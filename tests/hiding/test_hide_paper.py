"""The published methods, against the paper's example and a plain reading of its pseudocode."""

import random
from collections import Counter
from fractions import Fraction

import pytest

import robustsql
from robustsql.papers import hiding
from tests.hiding.oracle import baskets_of
from tests.mining.oracle import frame, parse, true_rules

TABLE_1 = parse("ABC*3, AB, A, AC")
EXAMPLE = {"hide": "C", "min_support": "33%", "min_confidence": "70%"}


def rows(run, table, *columns):
    return [
        tuple("".join(cell) if isinstance(cell, tuple) else cell for cell in row)
        for row in run.table(table)[list(columns)].itertuples(index=False)
    ]


def test_dcbs_turns_table_1_into_table_2():
    run = robustsql.hide(frame(TABLE_1), method="dcbs", **EXAMPLE)

    assert baskets_of(run.table("sanitized")) == parse("AB, ABC*2, AB, A, AC")
    assert rows(run, "edits", "basket_id", "item_id", "action") == [(1, "C", "delete")]
    assert rows(run, "frequency_list", "item_id", "count") == [("A", 6), ("B", 4), ("C", 4)]
    tree = run.table("pi_tree")
    assert [(n.node, n.parent, n.item_id, n.count, list(n.baskets)) for n in tree.itertuples()] == [
        (1, 0, "A", 6, [5]),
        (2, 1, "B", 4, [4]),
        (3, 2, "C", 3, [1, 2, 3]),
        (4, 1, "C", 1, [6]),
    ]
    assert set(rows(run, "rule_changes", "change", "antecedent", "consequent")) == {
        ("hidden", "B", "C"),
        ("hidden", "AB", "C"),
        ("lost", "C", "B"),
        ("lost", "AC", "B"),
        ("lost", "C", "AB"),
        ("lost", "B", "AC"),
    }
    figures = ("hiding_failures", "lost_rules", "new_rules", "altered_baskets", "hidden_rules")
    assert rows(run, "side_effects", *figures) == [(0, 4, 0, 1, 2)]
    assert rows(run, "item_shifts", "item_id", "count_before", "count_after") == [("C", 4, 3)]
    assert rows(run, "collaborative_rules", "antecedent") == [("AB",), ("B",)]


def plain_method(baskets, hidden, min_count, confidence, method):
    """One edit at a time, until the rule is no longer minable."""
    baskets = [set(basket) for basket in baskets]
    frequencies = Counter(item for basket in baskets for item in basket)
    by_frequency = sorted(frequencies, key=lambda item: (-frequencies[item], item))

    def count(*items):
        return sum(basket.issuperset(items) for basket in baskets)

    def is_minable(x, y):
        return count(x, y) >= max(min_count, confidence * count(x))

    for y in hidden:
        untried = [x for x in by_frequency if x != y]
        while open_rules := [x for x in untried if is_minable(x, y)]:
            x = open_rules[0]
            if method != "dcbs":
                x = max(open_rules, key=lambda x: Fraction(count(x, y), count(x)))
            untried.remove(x)
            held = 0 if method == "dcis" else 2
            suitable = sorted((each for each in baskets if len(each & {x, y}) == held), key=len)
            if method == "dcis" and count(x, y) >= confidence * (count(x) + len(suitable)):
                continue
            while is_minable(x, y):
                suitable.pop(0).symmetric_difference_update({x if method == "dcis" else y})
    return baskets


def random_case(seed):
    draw = random.Random(seed)
    baskets = [set(draw.sample("abcdefg", draw.randint(1, 5))) for _ in range(40)]
    return baskets, draw.sample("abcdefg", 2), draw.randint(2, 8), Fraction(draw.randint(4, 5), 10)


@pytest.mark.parametrize("method", ["dcbs", "dcds", "dcis"])
@pytest.mark.parametrize("seed", range(2))
def test_a_method_and_its_side_effects_equal_a_plain_version(method, seed):
    baskets, hidden, min_count, confidence = random_case(seed)

    run = robustsql.hide(
        frame(baskets), hide=hidden, min_count=min_count, min_confidence=confidence, method=method
    )

    expected = plain_method(baskets, hidden, min_count, confidence, method)
    assert expected != baskets
    assert baskets_of(run.table("sanitized")) == expected
    before, after = (set(true_rules(each, min_count, confidence)) for each in (baskets, expected))
    failures = {rule for rule in after if set(rule[1]) & set(hidden)}
    targets = {(left, right) for left, right in before if right in [(y,) for y in hidden]}
    changes = {
        "failure": failures,
        "hidden": targets - after,
        "lost": before - after - targets,
        "new": after - before - failures,
    }
    assert sorted(rows(run, "rule_changes", "change", "antecedent", "consequent")) == sorted(
        (change, "".join(left), "".join(right))
        for change in changes
        for left, right in changes[change]
    )
    altered = sum(old != new for old, new in zip(baskets, expected, strict=True))
    assert rows(run, "side_effects", "hiding_failures", "lost_rules", "altered_baskets") == [
        (len(failures), len(changes["lost"]), altered)
    ]


def test_the_pi_tree_holds_every_prefix_and_the_rule_set_drops_dominated_rules():
    baskets = random_case(5)[0] + parse("ab*30")

    run = robustsql.hide(frame(baskets), hide="a", min_count=2, min_confidence=0.5, method="dcbs")

    counts = Counter(item for basket in baskets for item in basket)
    paths = ["".join(sorted(basket, key=lambda x: (-counts[x], x))) for basket in baskets]
    prefixes, passing, endings = {0: ""}, {}, {}
    for node in run.table("pi_tree").itertuples():
        path = prefixes[node.node] = prefixes[node.parent] + node.item_id
        passing[path] = node.count
        endings |= dict.fromkeys(node.baskets, path)
    assert len(prefixes) == len(passing) + 1
    assert passing == Counter(path[:end] for path in paths for end in range(1, len(path) + 1))
    assert endings == dict(enumerate(paths, 1))

    rules = {
        frozenset(left): Fraction(count, sum(basket >= set(left) for basket in baskets))
        for (left, right), count in true_rules(baskets, 2, 0.5).items()
        if right == ("a",)
    }
    kept = {x for x in rules if not any(y < x and rules[y] > rules[x] for y in rules)}
    assert 0 < len(kept) < len(rules)
    assert {frozenset(left) for (left,) in rows(run, "collaborative_rules", "antecedent")} == kept


@pytest.mark.parametrize("method", ["cover", "dcbs", "dcds"])
def test_a_threshold_met_exactly_takes_one_more_deletion(method):
    # The paper's ceiling gives 3 - 0.5 * 4 = 1 deletion, which leaves the rule at exactly 50%.
    baskets = frame(parse("xy*3, x"))
    run = robustsql.hide(baskets, hide="y", min_count=1, min_confidence=0.5, method=method)
    assert len(run.table("edits")) == 2


def test_output_that_leaks_is_written_only_on_request(cli, tmp_path):
    frame(parse("aby*2, a*3, b*3")).to_csv("in.csv", index=False)
    words = ["hide", "in.csv", "--hide", "y", "--min-count", 2, "--min-confidence", "70%"]
    words += ["--out", "out.csv"]

    refused = cli(*words, "--method", "dcbs")
    assert refused.exit_code == 3
    assert "--allow-leaks" in refused.stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.csv", "robustsql.duckdb"]

    assert cli(*words, "--method", "dcbs", "--allow-leaks").exit_code == 3
    assert (tmp_path / "out.csv").read_text().count("y") == 2

    assert cli(*words, "--replace").exit_code == 0
    assert (tmp_path / "out.csv").read_text().count("y") == 1


def test_reproduce_runs_every_method_in_both_orders(monkeypatch):
    monkeypatch.setattr(hiding, "QUICK_SIZES", (500,))

    run = robustsql.reproduce("hiding", quick=True)

    assert rows(run, "example_edits", "basket_id", "item_id") == [("T1", "C")]
    assert "hides 2 rules, loses 4 and adds 0" in run.summary.finding
    results = run.table("results").set_index(["method", "hidden_items", "is_reversed"])
    assert len(results) == 12
    assert results.edits.min() > 0
    assert results.hiding_failures["cover"].max() == 0
    assert (results.edits["cover"] < results.edits["dcbs"]).all()
    assert not run.table("order_effects").set_index("method").loc["cover"].iloc[1:].any()


def test_reproduce_names_its_papers():
    with pytest.raises(robustsql.RobustSQLError, match="Did you mean 'hiding'"):
        robustsql.reproduce("hidin")
