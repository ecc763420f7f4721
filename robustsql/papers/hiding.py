"""The hiding paper: its worked example, and its time, database, side and item-order effects."""

import time
from collections.abc import Sequence
from fractions import Fraction
from itertools import product

from robustsql.data.baskets import Baskets
from robustsql.data.generate import BasketShape, generate_baskets
from robustsql.engine import Executor, Table
from robustsql.hiding import PAPER_METHODS, Dataset, Outcome, Secret, Task, sanitize
from robustsql.hiding.secrets import resolve_secrets
from robustsql.mining.itemsets import Support, mine_itemsets
from robustsql.mining.rules import mine_rules
from robustsql.workspace.run import Summary

# Like the paper's own methods, the cover aims at few edits.
METHODS = ("cover", *PAPER_METHODS)

TABLE_1 = ("ABC", "ABC", "ABC", "AB", "A", "AC")
EXAMPLE_THRESHOLDS = (Support(Fraction(33, 100)), Fraction(70, 100))

SIZES = (5_000, 10_000, 15_000, 20_000, 25_000)
QUICK_SIZES = (5_000, 10_000)
THRESHOLDS = (Support(Fraction(3, 100)), Fraction(20, 100))
# The paper does not say how many patterns it drew. This many give about its 175 rules.
PATTERNS = 75
# In the paper, one hidden item has about this share of the rules, and two have twice that.
HIDDEN_SHARE = 0.085


def reproduce_hiding(sql: Executor, seed: int, quick: bool) -> Summary:
    """Keep the `example_` tables, `results`, `order_effects` and `comparison`."""
    with sql.prefixed("example"):
        lines = sql.keep("papers/hiding/table_1", "baskets", baskets=TABLE_1)
        example = _hide(sql, Baskets(lines, len(TABLE_1)), ["C"], EXAMPLE_THRESHOLDS, "dcbs", seed)
    hidden, lost, new, *_ = sql.row("hiding/report/totals", side_effects=example.side_effects)

    results = _experiments(sql, QUICK_SIZES if quick else SIZES, seed)
    sql.keep("papers/hiding/order_effects", results=results)
    sql.keep("papers/hiding/comparison", results=results)
    return Summary(
        f"In the worked example DCBS hides {hidden} rules, loses {lost} and adds {new}; the paper "
        "has 2, 4 and 0. Below are the means over all sizes, with two items hidden.",
        "comparison",
        order=("measure", "method"),
        notes=("The paper does not give its generator's settings: expect its shapes, not digits.",),
    )


def _experiments(sql: Executor, sizes: Sequence[int], seed: int) -> Table:
    shape = BasketShape(baskets=max(sizes), items=50, mean_length=Fraction(5), patterns=PATTERNS)
    generated = generate_baskets(sql, shape, seed)
    first, second = _typical_items(sql, Baskets(generated, shape.baskets))
    orders = ((first,), (first, second), (second, first))
    scenarios = list(product(sizes, orders, METHODS))
    with sql.progress("scenarios", total=len(scenarios)) as advance:
        for size, items, method in scenarios:
            with sql.throwaway():
                lines = sql.scratch("papers/hiding/first_baskets", lines=generated, size=size)
                started = time.perf_counter()
                outcome = _hide(sql, Baskets(lines, size), items, THRESHOLDS, method, seed)
                results = sql.collect(
                    "papers/hiding/results",
                    "results",
                    seconds=time.perf_counter() - started,
                    method=method,
                    items=items,
                    is_reversed=items[0] == second,
                    side_effects=outcome.side_effects,
                )
            advance()
    return results


def _typical_items(sql: Executor, baskets: Baskets) -> list[str]:
    support, confidence = THRESHOLDS
    with sql.throwaway():
        itemsets = mine_itemsets(sql, baskets, support)
        rules = mine_rules(sql, itemsets, confidence)
        chosen = sql.rows(
            "papers/hiding/typical_items",
            item_counts=itemsets.item_counts,
            rules=rules,
            share=HIDDEN_SHARE,
        )
    return [str(item) for (item,) in chosen]


def _hide(
    sql: Executor,
    baskets: Baskets,
    items: Sequence[str],
    thresholds: tuple[Support, Fraction],
    method: str,
    seed: int,
) -> Outcome:
    secrets = resolve_secrets(sql, [Secret("item", (item,)) for item in items], baskets.lines, None)
    # The paper gives side effects as a share of all rules.
    task = Task(secrets, baskets.count, *thresholds, seed=seed, mines_everything=True)
    return sanitize(sql, Dataset.of(sql, baskets), task, method)
