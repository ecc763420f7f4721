"""Finds the frequent items, and hands them to the kernel that suits their number."""

from dataclasses import dataclass

from robustsql.data.baskets import Baskets
from robustsql.engine import Executor, Table
from robustsql.mining.itemsets import bitmaps, masks
from robustsql.mining.itemsets.long_baskets import blaming
from robustsql.mining.itemsets.search import Found, Limits, Support


@dataclass(frozen=True)
class Itemsets:
    """Scratch tables. An itemset's key is the xor of its items' codes, within one search."""

    # (scenario, item_id, count, baskets, min_count), for every item.
    item_counts: Table
    # The frequent items, with item_key, item_rank and item_code besides.
    items: Table
    # (scenario, itemset_key, items, size, count, baskets), where `items` is a sorted list of ids.
    table: Table
    # How many candidates of each size had their support counted.
    candidates: tuple[int, ...]
    # As in `Baskets`.
    labels: Table | None = None


def mine_itemsets(
    sql: Executor,
    baskets: Baskets,
    support: Support,
    max_length: int | None = None,
    limits: Limits = Limits(),  # noqa: B008
) -> Itemsets:
    item_counts = sql.scratch("mining/itemsets/item_counts", baskets=baskets, support=support)
    frequent, min_count = sql.row("mining/itemsets/frequent_item_count", item_counts=item_counts)
    word_bits = min(masks.MOST_ITEMS, sql.abilities.word_bits)
    fits_a_word = 0 < frequent <= word_bits and baskets.scenarios is None
    items = sql.scratch(
        "mining/itemsets/frequent_items",
        item_counts=item_counts,
        bits=frequent if fits_a_word else None,
    )
    with sql.joins_as_written(), blaming(items):
        found = None
        if fits_a_word:
            found = masks.search(sql, baskets, items, min_count, max_length, limits)
        found = found or bitmaps.search(sql, baskets, items, max_length, limits)
    if sql.keep_all:
        _keep_readable(sql, found, items, baskets)
    counted = [count for _, count in sorted(found.candidates.by_size.items())]
    return Itemsets(
        item_counts, items, found.itemsets, (item_counts.rows, *counted), baskets.labels
    )


def _keep_readable(sql: Executor, found: Found, items: Table, baskets: Baskets) -> None:
    """The kernels work on keys. These tables show each level in items."""
    shared = {"itemsets": found.itemsets, "labels": baskets.labels}
    longest = sql.value("mining/itemsets/longest_itemset", itemsets=found.itemsets)
    for size in range(1, max([longest, *found.candidates.tables]) + 1):
        if tables := found.candidates.tables.get(size):
            sql.scratch(
                "mining/itemsets/readable_candidates",
                f"candidates_{size}",
                candidates=tables,
                items=items,
                **shared,
            )
        sql.scratch("mining/itemsets/readable_level", f"level_{size}", size=size, **shared)
