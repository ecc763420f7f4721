"""Counts the pairs of sparse baskets, by listing those that each basket holds."""

from dataclasses import dataclass

from robustsql.data.baskets import Baskets
from robustsql.engine import Executor, Table
from robustsql.mining.itemsets.search import Limits
from robustsql.mining.itemsets.words import item_bitmaps, power_of_two

# Listing one pair of a basket costs about as much as intersecting this many words.
WORDS_PER_LISTED_PAIR = 2
# A basket with this share of the frequent items is long: its pairs cost more to list than its
# bit costs in the intersections, of which the short baskets' counts leave about a tenth to do.
LONG_SHARE = 0.04
# Setting the long baskets apart costs about as much as listing this many pairs.
LEAST_LONG_PAIRS = 3_000_000
# Each slot of the array that counts pairs must be set up and read, by every thread.
PAIRS_PER_SLOT = 4
MOST_SLOTS = 1 << 21


@dataclass(frozen=True)
class PairWork:
    """What counting the pairs would take, in each way."""

    # A basket of more frequent items than this is long.
    long_length: int
    listed_pairs: int
    # Those of the listed pairs that are in long baskets.
    long_pairs: int
    item_pairs: int
    pair_words: int
    most_baskets: int
    longest_frequent: int

    @property
    def is_dense(self) -> bool:
        return self.pair_words < self.listed_pairs * WORDS_PER_LISTED_PAIR


def pair_work(sql: Executor, baskets: Baskets, basket_ranks: Table, items: Table) -> PairWork:
    typical_items = items.rows / (baskets.scenarios.rows if baskets.scenarios else 1)
    long_length = int(typical_items * LONG_SHARE)
    figures = sql.row(
        "mining/itemsets/bitmaps/pair_work",
        basket_ranks=basket_ranks,
        items=items,
        long_length=long_length,
    )
    return PairWork(long_length, *map(int, figures))


def count_pairs(
    sql: Executor,
    baskets: Baskets,
    basket_ranks: Table,
    items: Table,
    work: PairWork,
    limits: Limits,
) -> Table:
    """(head_rank, item_rank, count) for each frequent pair, and maybe some others."""
    if work.long_pairs < LEAST_LONG_PAIRS or work.item_pairs > limits.candidates:
        return _listed(sql, basket_ranks, items, items.rows, work.listed_pairs)
    long_baskets = sql.scratch(
        "mining/itemsets/bitmaps/long_baskets",
        basket_ranks=basket_ranks,
        longest_listed=work.long_length,
    )
    shortfalls = sql.scratch(
        "mining/itemsets/bitmaps/shortfalls", long_baskets=long_baskets, items=items
    )
    short_pairs = work.listed_pairs - work.long_pairs
    bitmaps, words = item_bitmaps(sql, baskets, long_baskets, items, long_baskets.rows)
    return sql.scratch(
        "mining/itemsets/bitmaps/completed_pairs",
        listed_pairs=_listed(sql, basket_ranks, shortfalls, work.long_length, short_pairs),
        shortfalls=shortfalls,
        long_bitmaps=bitmaps,
        words=words,
    )


def _listed(
    sql: Executor, basket_ranks: Table, items: Table, longest: int, listed_pairs: int
) -> Table:
    """Count the pairs of the baskets up to a length, in an array that their number pays for."""
    # DuckDB rounds each side of the array up to a power of two, and takes two places for itself.
    heads = power_of_two(items.rows + 2)
    slots = min(power_of_two(listed_pairs // PAIRS_PER_SLOT), MOST_SLOTS)
    width = max(4, min(heads, slots // heads))
    buckets = width - 2
    shared = {"basket_ranks": basket_ranks, "items": items, "longest_listed": longest}
    sql.tune("engine/array_groups", bits=(heads * width).bit_length())
    pair_buckets = sql.scratch("mining/itemsets/bitmaps/pair_buckets", buckets=buckets, **shared)
    sql.tune("engine/array_groups", bits=None)
    return sql.scratch(
        "mining/itemsets/bitmaps/listed_pairs",
        pair_buckets=pair_buckets,
        exact_buckets=buckets if items.rows <= buckets else buckets // 2,
        **shared,
    )
