"""The kernel for any number of items: an itemset is a bitmap of baskets, intersected by words."""

from robustsql.data.baskets import Baskets
from robustsql.engine import Executor, Table
from robustsql.engine.batches import table_in_batches
from robustsql.errors import RobustSQLError
from robustsql.mining.itemsets.levels import Level, Levels
from robustsql.mining.itemsets.search import Found, Limits, subset_count

WORD_BITS = 63
# Listing one pair of a basket costs about as much as intersecting this many words.
WORDS_PER_LISTED_PAIR = 2
# DuckDB cannot spill a list aggregate, so it takes this many lines at a time.
LINES_PER_BATCH = 20_000_000
# Each slot of the array that counts pairs must be set up and read, by every thread.
PAIRS_PER_SLOT = 4
MOST_SLOTS = 1 << 21
MOST_WORDS_PER_ROW = 16
# Baskets whose lists fit the processor's cache together: a whole number of the widest rows.
BLOCK_SIZE = 128 * MOST_WORDS_PER_ROW * WORD_BITS


def search(
    sql: Executor,
    baskets: Baskets,
    items: Table,
    min_count: int,
    max_length: int | None,
    limits: Limits,
) -> Found:
    levels = Levels(sql, items, max_length, limits)
    singles = levels.add(
        sql.scratch("mining/itemsets/bitmaps/first_level", "keyed_level_1", items=items), 1
    )
    if singles.extensions:
        basket_ranks = _basket_ranks(sql, baskets, items)
        listed_pairs, item_pairs, pair_words, most_baskets, longest_frequent = sql.row(
            "mining/itemsets/bitmaps/pair_work", basket_ranks=basket_ranks, items=items
        )
        limits.check_itemsets(subset_count(longest_frequent, max_length) - 1)
        if pair_words < listed_pairs * WORDS_PER_LISTED_PAIR:
            _grow_from_items(levels, singles, basket_ranks, most_baskets, baskets)
        else:
            limits.check_pairs(min(listed_pairs, item_pairs))
            levels.counted.by_size[2] = min(listed_pairs, item_pairs)
            pairs = levels.add(_pair_level(levels, basket_ranks, min_count, listed_pairs), 2)
            _grow_from_pairs(levels, pairs, basket_ranks)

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


def _basket_ranks(sql: Executor, baskets: Baskets, items: Table) -> Table:
    batches = 1 if sql.abilities.spills_lists else 1 + baskets.lines.rows // LINES_PER_BATCH
    return table_in_batches(
        sql,
        "mining/itemsets/bitmaps/basket_ranks",
        [{"batch": at} for at in range(batches)],
        baskets=baskets,
        items=items,
        batches=batches,
    )


def _grow_from_items(
    levels: Levels, singles: Level, basket_ranks: Table, most_baskets: int, baskets: Baskets
) -> None:
    """For long baskets: intersect the items' own bitmaps."""
    if candidates := levels.candidates(singles):
        words = _words_per_row(most_baskets)
        bitmaps = levels.sql.scratch(
            "mining/itemsets/bitmaps/item_bitmaps",
            "bitmaps_1",
            basket_ranks=basket_ranks,
            items=levels.items,
            words=words,
            has_scenarios=baskets.scenarios is not None,
        )
        levels.sql.drop(basket_ranks)
        levels.grow(singles, candidates, bitmaps, words)


def _pair_level(levels: Levels, basket_ranks: Table, min_count: int, listed_pairs: int) -> Table:
    """For short baskets: count pairs by listing them, into an array that their number pays for."""
    sql, items = levels.sql, levels.items
    # DuckDB rounds each side of the array up to a power of two, and takes two places for itself.
    heads = _power_of_two(items.rows + 2)
    slots = min(_power_of_two(listed_pairs // PAIRS_PER_SLOT), MOST_SLOTS)
    width = max(4, min(heads, slots // heads))
    buckets = width - 2
    shared = {"basket_ranks": basket_ranks, "items": items, "min_count": min_count}
    sql.tune("engine/array_groups", bits=(heads * width).bit_length())
    pair_buckets = sql.scratch("mining/itemsets/bitmaps/pair_buckets", buckets=buckets, **shared)
    sql.tune("engine/array_groups", bits=None)
    return sql.scratch(
        "mining/itemsets/bitmaps/pair_level",
        "keyed_level_2",
        pair_buckets=pair_buckets,
        exact_buckets=buckets if items.rows <= buckets else buckets // 2,
        **shared,
    )


def _grow_from_pairs(levels: Levels, level: Level, basket_ranks: Table) -> None:
    """Make bitmaps only for the pairs that the next candidates need, a block at a time."""
    if not (candidates := levels.candidates(level)):
        return
    sql, items = levels.sql, levels.items
    shared = {"candidates": candidates, "level": level.table, "items": items}
    pairs = sql.scratch("mining/itemsets/bitmaps/needed_pairs", **shared)
    starts = range(0, basket_ranks.rows, BLOCK_SIZE)
    words = _words_per_row(sql.value("mining/itemsets/bitmaps/head_size", **shared) / len(starts))
    bitmaps = table_in_batches(
        sql,
        "mining/itemsets/bitmaps/pair_bitmaps",
        [{"start": start} for start in ([None] if sql.abilities.spills_lists else starts)],
        block_size=BLOCK_SIZE,
        basket_ranks=basket_ranks,
        pairs=pairs,
        items=items,
        words=words,
    )
    sql.drop(basket_ranks)
    levels.grow(level, candidates, bitmaps, words)


def _power_of_two(at_least: int) -> int:
    return 1 << max(at_least - 1, 0).bit_length()


def _words_per_row(typical_baskets: float) -> int:
    """A power of two, so that no row spans two blocks."""
    return min(MOST_WORDS_PER_ROW, _power_of_two(int(typical_baskets / WORD_BITS * 0.7)))
