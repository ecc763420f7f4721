"""The kernel for up to 127 frequent items: a basket is one word, and equal baskets merge."""

from itertools import count

from robustsql.data.baskets import Baskets
from robustsql.engine import Executor, Table
from robustsql.mining.itemsets.search import Candidates, Found, Limits, subset_count

MOST_ITEMS = 127
# The joined rows that the search may spend beyond what bitmaps would have cost.
SPARE_WORK = 10_000_000
# What making the first bitmaps costs for each line, in such rows.
BITMAP_WORK_PER_LINE = 5


def search(
    sql: Executor,
    baskets: Baskets,
    items: Table,
    min_count: int,
    max_length: int | None,
    limits: Limits,
) -> Found | None:
    """None if the baskets do not merge enough for masks to pay."""
    projections = sql.scratch("mining/itemsets/masks/basket_masks", baskets=baskets, items=items)
    candidates = sql.scratch(
        "mining/itemsets/masks/first_candidates", "keyed_candidates_1", items=items
    )
    levels: list[Table] = []
    counted = Candidates()
    itemsets = most_implied = 0
    spare_work = float(SPARE_WORK + BITMAP_WORK_PER_LINE * baskets.lines.rows)
    parents = 1
    for size in count(1):
        # Each row of a parent meets each of its candidates, where a bitmap has 63 baskets a word.
        spare_work += candidates.rows * (baskets.count / 63 - projections.rows / parents)
        if spare_work < 0:
            sql.drop(projections, candidates, *levels)
            return None
        spent = (projections, candidates)
        projections = sql.scratch(
            "mining/itemsets/masks/projections",
            f"projections_{size}",
            projections=projections,
            candidates=candidates,
        )
        level = sql.scratch(
            "mining/itemsets/masks/level",
            f"keyed_level_{size}",
            projections=projections,
            candidates=candidates,
            min_count=min_count,
        )
        sql.drop(*spent)
        levels.append(level)
        parents = level.rows

        room = None if max_length is None else max_length - size
        next_candidates = 0
        for implied, cores, extensions in sql.rows("mining/itemsets/masks/level_size", level=level):
            itemsets += cores * subset_count(implied, room)
            most_implied = max(most_implied, implied if room is None else min(implied, room))
            next_candidates += extensions
        limits.check_itemsets(itemsets)
        if not next_candidates or room == 0:
            break
        limits.check_candidates(next_candidates)
        candidates = sql.scratch(
            "mining/itemsets/masks/candidates", f"keyed_candidates_{size + 1}", level=level
        )
        counted.add(size + 1, candidates)

    cores = sql.scratch("mining/itemsets/masks/cores", levels=levels)
    subsets = sql.scratch(
        "mining/itemsets/masks/subsets", cores=cores, items=items, most_added=most_implied
    )
    table = sql.scratch(
        "mining/itemsets/masks/frequent_itemsets",
        cores=cores,
        subsets=subsets,
        items=items,
        max_length=max_length,
        low_bits=2 ** (items.rows // 2) - 1,
        basket_count=baskets.count,
    )
    sql.drop(projections, cores, subsets, *levels)
    return Found(table, counted)
