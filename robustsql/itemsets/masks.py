"""The kernel for up to 63 frequent items: a basket is one word, and equal baskets merge."""

from itertools import count

from robustsql.engine import Executor, Table
from robustsql.itemsets.search import Baskets, Limits, subset_count

WORD_BITS = 63


def search(
    sql: Executor,
    baskets: Baskets,
    items: Table,
    min_count: int,
    max_length: int | None,
    limits: Limits,
) -> tuple[Table, list[int]]:
    """The frequent itemsets, and the number of candidates of each size from 2 up."""
    projections = sql.scratch("itemsets/masks/basket_masks", lines=baskets.lines, items=items)
    candidates = sql.scratch("itemsets/masks/first_candidates", "candidates_1", items=items)
    levels: list[Table] = []
    candidate_counts: list[int] = []
    itemsets = most_implied = 0
    for size in count(1):
        spent = (projections, candidates)
        projections = sql.scratch(
            "itemsets/masks/projections",
            f"projections_{size}",
            projections=projections,
            candidates=candidates,
        )
        level = sql.scratch(
            "itemsets/masks/level",
            f"level_{size}",
            projections=projections,
            candidates=candidates,
            min_count=min_count,
        )
        sql.drop(*spent)
        levels.append(level)

        room = None if max_length is None else max_length - size
        next_candidates = 0
        for implied, cores, extensions in sql.rows("itemsets/masks/level_size", level=level):
            itemsets += cores * subset_count(implied, room)
            most_implied = max(most_implied, implied if room is None else min(implied, room))
            next_candidates += extensions
        limits.check_itemsets(itemsets)
        if not next_candidates or room == 0:
            break
        limits.check_candidates(next_candidates)
        candidate_counts.append(next_candidates)
        candidates = sql.scratch("itemsets/masks/candidates", f"candidates_{size + 1}", level=level)

    cores = sql.scratch("itemsets/masks/cores", levels=levels)
    subsets = sql.scratch(
        "itemsets/masks/subsets", cores=cores, items=items, most_added=most_implied
    )
    table = sql.scratch(
        "itemsets/masks/frequent_itemsets",
        cores=cores,
        subsets=subsets,
        items=items,
        max_length=max_length,
        basket_count=baskets.count,
    )
    sql.drop(projections, cores, subsets, *levels)
    return table, candidate_counts
