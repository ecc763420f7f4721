"""Under --keep-all, the search can be followed in the user's own ids."""

from fractions import Fraction

import robustsql
from tests.mining.oracle import frame, parse, true_itemsets, true_rules


def test_levels_candidates_and_consequents_hold_items(kernel):
    baskets = parse("ab*9, ac*9, bc*9, abc*2, abd*9, abde*10, f*3")
    run = robustsql.mine(frame(baskets), min_count=9, min_confidence=0.3, keep_all=True)

    def rows_of(kind):
        tables = [run.table(name) for name in run.tables() if name.rpartition("_")[0] == kind]
        return [row for table in tables for row in table.to_dict("records")]

    frequent = true_itemsets(baskets, 9)
    assert {tuple(row["items"]): row["count"] for row in rows_of("level")} == frequent
    assert {len(items) for items in run.table("level_3")["items"]} == {3}
    candidates = rows_of("candidates")
    assert {row["is_frequent"] for row in candidates} == {True, False}
    for row in candidates:
        assert row["is_frequent"] == (tuple(row["items"]) in frequent)
    assert {
        (tuple(row["antecedent"]), tuple(row["consequent"])): row["count"]
        for row in rows_of("consequents")
    } == true_rules(baskets, 9, Fraction(3, 10))
