"""Hiding: its time beside `mine`, and its deletions beside the fewest possible."""

from dataclasses import replace
from functools import cache, partial
from unittest.mock import patch

import duckdb

from benchmarks import basket_inputs
from benchmarks.harness import Contest, Peer, through_python
from robustsql.hiding import cover
from tests.hiding.oracle import baskets_of, fewest_deletions, lost_rules

GROCERIES_CASES = [
    ("whole milk", "0.01", "0.3"),
    ("yogurt", "0.005", "0.3"),
    ("other vegetables", "0.002", "0.5"),
]
# The cover's constants were chosen without these.
HELD_OUT_CASES = [
    ("Groceries", "whole milk", "0.02", "0.25"),
    ("Groceries", "whole milk", "0.004", "0.45"),
    ("Groceries", "other vegetables", "0.003", "0.4"),
    ("Groceries", "yogurt", "0.003", "0.25"),
    ("Groceries", "citrus fruit", "0.002", "0.25"),
    ("Groceries", "bottled water", "0.003", "0.15"),
    ("retail", 32, "0.003", "0.2"),
    ("T10I4D100K", 829, "0.004", "0.3"),
    ("Online Retail", "85099B", "0.01", "0.5"),
    ("Online Retail", "22423", "0.008", "0.4"),
]
SOURCES = {
    "Groceries": basket_inputs.groceries,
    "Online Retail": basket_inputs.online_retail,
    "retail": partial(basket_inputs.fimi, "retail"),
    "T10I4D100K": partial(basket_inputs.fimi, "T10I4D100K"),
    "chess": partial(basket_inputs.fimi, "chess"),
}
RETAIL_TOP_TEN = [39, 48, 38, 32, 41, 65, 89, 225, 170, 237]
# The shape of the paper's synthetic baskets.
PAPER_SHAPE = {"items": 50, "mean_length": 5, "patterns": 75}
PAPER_ITEMS = [21, 46]


def hiding(label, source, hidden, support, confidence, **options):
    thresholds = {"min_support": support, "min_confidence": confidence}
    return Contest(
        label, "hide", source, {"table": "lines", "hide": hidden, **thresholds, **options}
    )


def figure(run, name):
    return int(run.table("side_effects")[name][0])


def beside_mine(name, hidden, support, confidence):
    what = f"{len(hidden)} items" if isinstance(hidden, list) else hidden
    contest = hiding(f"{name}, {what}, {support}", SOURCES[name](), hidden, support, confidence)
    options = {key: value for key, value in contest.options.items() if key != "hide"}

    def check(run, mined):
        assert figure(run, "hiding_failures") == 0
        rules, items = mined.table("rules"), set(hidden if isinstance(hidden, list) else [hidden])
        touched = sum(not items.isdisjoint(each) for each in rules.antecedent + rules.consequent)
        assert figure(run, "target_rules") + figure(run, "other_rules") == touched

    most = 4 if isinstance(hidden, list) else 2
    work = partial(through_python, replace(contest, command="mine", options=options))
    return replace(contest, peers=[Peer("mine", work, check, target=1 / most)])


def beside_dcds(label, source, hidden, support, confidence):
    case = (f"DCBS, {label}", source, hidden, support, confidence)

    def check(run, other):
        assert figure(run, "target_rules") == figure(other, "target_rules") > 0

    work = partial(through_python, hiding(*case, method="dcds"))
    return replace(hiding(*case, method="dcbs"), peers=[Peer("DCDS", work, check, target=1)])


def beside_a_tenth(baskets):
    def sized(size):
        source = basket_inputs.generated(baskets=size, **PAPER_SHAPE)
        return hiding(f"{size:,} generated baskets", source, PAPER_ITEMS, "0.03", "0.2")

    def check(run, small):
        assert figure(run, "hiding_failures") == figure(small, "hiding_failures") == 0
        assert figure(run, "edits") > 5 * figure(small, "edits") > 0

    work = partial(through_python, sized(baskets // 10))
    return replace(sized(baskets), peers=[Peer("a tenth of them", work, check, target=1 / 12)])


def contests():
    for case in GROCERIES_CASES:
        yield beside_mine("Groceries", *case)
    yield beside_mine("retail", 39, "0.001", "0.5")
    yield beside_mine("retail", RETAIL_TOP_TEN, "0.001", "0.3")
    yield beside_mine("Online Retail", "85099B", "0.01", "0.5")
    yield beside_mine("chess", 58, "0.8", "0.9")
    paper = basket_inputs.generated(baskets=25_000, **PAPER_SHAPE)
    yield beside_dcds("the paper's 25,000 baskets", paper, PAPER_ITEMS, "0.03", "0.2")
    yield beside_dcds("Groceries", basket_inputs.groceries(), *GROCERIES_CASES[0])
    yield beside_a_tenth(1_000_000)


@cache
def baskets_in(name):
    with duckdb.connect(SOURCES[name](), read_only=True) as connection:
        return baskets_of(connection.sql("from lines").df())


def outcome(name, *case, method="cover"):
    """The deletions, the sensitive rules left, and the innocent rules that PyFIM finds lost."""
    run = through_python(hiding(name, SOURCES[name](), *case, method=method))
    lost = lost_rules(baskets_in(name), baskets_of(run.table("sanitized")), *case)
    return figure(run, "edits"), figure(run, "hiding_failures"), lost


def report():
    print(
        "\n| Data, item, support, confidence | Fewest | Cover | Over | Lost | DCBS | Left | Lost |"
    )
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    for name, *case in [*(("Groceries", *case) for case in GROCERIES_CASES), *HELD_OUT_CASES]:
        fewest = fewest_deletions(baskets_in(name), *case, seconds=5)
        edits, left, lost = outcome(name, *case)
        assert left == 0
        cells = [
            fewest,
            edits,
            f"{edits / fewest - 1:.1%}",
            lost,
            *outcome(name, *case, method="dcbs"),
        ]
        print(
            f"| {name}, {', '.join(map(str, case))} | {' | '.join(map(str, cells))} |", flush=True
        )

    print("\n| Weight on innocent rules | Deletions in the first three cases | Lost |")
    print("|--:|---|--:|")
    usual = cover.TUNING
    for times in (0, 0.5, 1, 2, 4):
        weights = {
            "rule_weight": times * usual.rule_weight,
            "most_penalty": times * usual.most_penalty,
        }
        with patch.object(cover, "TUNING", replace(usual, **weights)):
            edits, _, lost = zip(
                *(outcome("Groceries", *case) for case in GROCERIES_CASES), strict=True
            )
        print(f"| {times}x | {', '.join(map(str, edits))} | {sum(lost)} |", flush=True)
