"""Generates every confident rule, by growing right sides an item at a time."""

from fractions import Fraction

from robustsql.engine import Executor, Table
from robustsql.mining.itemsets import Itemsets, Limits
from robustsql.mining.itemsets.long_baskets import blaming


def mine_rules(
    sql: Executor,
    itemsets: Itemsets,
    min_confidence: Fraction,
    min_lift: Fraction | None = None,
    max_consequent: int | None = None,
    limits: Limits = Limits(),  # noqa: B008
    sources: Table | None = None,
    barred: Table | None = None,
) -> Table:
    """A scratch view of the rules, made from the `sources` among the itemsets, or from all.

    No right side holds a `barred` item. Its columns are scenario, antecedent, consequent, count,
    antecedent_count, consequent_count, baskets, antecedent_key and consequent_key.
    """
    links = sql.scratch_view(
        "mining/itemsets/subset_links", itemsets=sources or itemsets.table, items=itemsets.items
    )
    # All subsets of an itemset are frequent, so their number bounds its size.
    longest = itemsets.table.rows.bit_length()
    shared = {"itemsets": itemsets.table, "min_confidence": min_confidence}

    def limit_for(shorter: Table) -> int | None:
        # A limit takes a query off its parallel plan, so it is set only where it could be hit.
        room = limits.rules - sum(level.rows for level in levels)
        return room + 1 if shorter.rows * longest > room else None

    levels: list[Table] = []
    with sql.joins_as_written(), blaming(itemsets.items):
        level = sql.scratch(
            "mining/rules/single_consequents",
            "keyed_consequents_1",
            subset_links=links,
            barred=barred,
            most_rows=limit_for(itemsets.table),
            **shared,
        )
        while True:
            levels.append(level)
            limits.check_rules(sum(each.rows for each in levels))
            if level.rows < 2 or len(levels) == max_consequent:
                break
            level = sql.scratch(
                "mining/rules/longer_consequents",
                f"keyed_consequents_{len(levels) + 1}",
                shorter=level,
                most_rows=limit_for(level),
                **shared,
            )
    if sql.keep_all:
        for size, level in enumerate(levels, start=1):
            sql.scratch(
                "mining/rules/readable_consequents",
                f"consequents_{size}",
                rules=level,
                itemsets=itemsets.table,
                labels=itemsets.labels,
            )
    return sql.scratch_view(
        "mining/rules/confident_rules", levels=levels, itemsets=itemsets.table, min_lift=min_lift
    )
