"""Finds the frequent items, and hands them to the kernel that suits their number."""

from dataclasses import dataclass

from robustsql.data.baskets import Baskets
from robustsql.engine import Executor, Table
from robustsql.mining.itemsets import bitmaps, masks
from robustsql.mining.itemsets.search import Limits, Support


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
    search = (sql, baskets, items, min_count, max_length, limits)
    with sql.joins_as_written():
        found = masks.search(*search) if fits_a_word else None
        table, candidates = found or bitmaps.search(*search)
    return Itemsets(item_counts, items, table, (item_counts.rows, *candidates))
