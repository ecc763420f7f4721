"""Drops the rules that say nothing new, or that chance could have made."""

from fractions import Fraction

from robustsql.engine import Executor, Table
from robustsql.mining.itemsets import Itemsets

CORRECTIONS = ("holm", "bonferroni", "fdr", "none")


def tested(sql: Executor, rules: Table, max_p_value: Fraction, correction: str) -> Table:
    """The rules whose adjusted p-value is small enough, with their p-values as columns."""
    p_values = sql.scratch("mining/rules/p_values", rules=rules)
    return sql.scratch(
        "mining/rules/tested_rules",
        rules=rules,
        p_values=p_values,
        max_p_value=max_p_value,
        correction=correction,
    )


def non_redundant(sql: Executor, itemsets: Itemsets, rules: Table) -> Table:
    """The rules that beat every more general rule, whether or not that one was wanted.

    Walks down from each antecedent an item at a time, then carries the best confidence back up.
    """
    longest = sql.value("mining/rules/longest_antecedent", rules=rules)
    if longest < 2:
        return rules
    links = sql.scratch(
        "mining/itemsets/subset_links", itemsets=itemsets.table, items=itemsets.items
    )
    descent: list[Table] = []
    for size in range(longest, 1, -1):
        descent.append(
            sql.scratch(
                "mining/rules/generalisations",
                f"generalisations_{size}",
                rules=rules,
                size=size,
                longer=descent[-1] if descent else None,
                subset_links=links,
            )
        )
    ascent: list[Table] = []
    for size, generalisations in enumerate(reversed(descent), start=2):
        ascent.append(
            sql.scratch(
                "mining/rules/best_general",
                f"best_general_{size}",
                generalisations=generalisations,
                shorter=ascent[-1] if ascent else None,
                itemsets=itemsets.table,
            )
        )
    sql.drop(links, *descent)
    return sql.scratch_view("mining/rules/non_redundant_rules", rules=rules, levels=ascent)
