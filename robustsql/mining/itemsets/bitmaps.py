"""The kernel for any number of items: an itemset is a bitmap of baskets, intersected by words."""

from robustsql.data.baskets import Baskets, basket_lists
from robustsql.engine import Executor, Table
from robustsql.errors import RobustSQLError
from robustsql.mining.itemsets.levels import Level, Levels
from robustsql.mining.itemsets.pairs import count_pairs, pair_work
from robustsql.mining.itemsets.search import Found, Limits, subset_count
from robustsql.mining.itemsets.words import item_bitmaps, pair_bitmaps


def search(
    sql: Executor, baskets: Baskets, items: Table, max_length: int | None, limits: Limits
) -> Found:
    levels = Levels(sql, items, max_length, limits)
    singles = levels.add(
        sql.scratch("mining/itemsets/bitmaps/first_level", "keyed_level_1", items=items), 1
    )
    if singles.extensions:
        _grow(levels, singles, baskets)
    table = sql.scratch(
        "mining/itemsets/bitmaps/frequent_itemsets", levels=levels.tables, items=items
    )
    sql.drop(*levels.tables)
    if sql.value("mining/itemsets/bitmaps/shared_keys", itemsets=table):
        raise RobustSQLError(
            "Two itemsets drew the same 63-bit key, so the counts cannot be trusted. "
            "A slightly different --min-support draws new keys."
        )
    return Found(table, levels.counted)


def _grow(levels: Levels, level: Level, baskets: Baskets) -> None:
    """Start the bitmaps at the items if baskets are dense, and otherwise at the pairs."""
    sql, items, limits = levels.sql, levels.items, levels.limits
    basket_ranks = _basket_ranks(sql, baskets, items)
    work = pair_work(sql, baskets, basket_ranks, items)
    limits.check_itemsets(subset_count(work.longest_frequent, levels.max_length) - 1)
    if not work.is_dense:
        levels.counted.by_size[2] = min(work.listed_pairs, work.item_pairs)
        limits.check_pairs(levels.counted.by_size[2])
        pairs = sql.scratch(
            "mining/itemsets/bitmaps/pair_level",
            "keyed_level_2",
            pair_counts=count_pairs(sql, baskets, basket_ranks, items, work, limits),
            items=items,
        )
        level = levels.add(pairs, 2)
    if candidates := levels.candidates(level):
        bitmaps, words = (
            item_bitmaps(sql, baskets, basket_ranks, items, work.most_baskets)
            if work.is_dense
            else pair_bitmaps(sql, basket_ranks, items, level.table, candidates, work.usual_length)
        )
        sql.drop(basket_ranks)
        levels.grow(level, candidates, bitmaps, words)


def _basket_ranks(sql: Executor, baskets: Baskets, items: Table) -> Table:
    if listed := baskets.listed:
        return sql.scratch(
            "mining/itemsets/bitmaps/frequent_ranks", "basket_ranks", listed=listed, items=items
        )
    return basket_lists(
        sql,
        "mining/itemsets/bitmaps/basket_ranks",
        baskets.lines,
        items=items,
        has_scenarios=baskets.scenarios is not None,
    )
