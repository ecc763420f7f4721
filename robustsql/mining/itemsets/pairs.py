"""Counts the pairs of sparse baskets, by listing those that each basket holds."""

from dataclasses import dataclass
from typing import Self

from robustsql.data.baskets import Baskets
from robustsql.engine import Executor, Table
from robustsql.engine.batches import table_in_batches
from robustsql.mining.itemsets.search import Limits
from robustsql.mining.itemsets.words import WORD_BITS, item_bitmaps, power_of_two

# Listing one pair of a basket costs about as much as intersecting this many words.
WORDS_PER_LISTED_PAIR = 2
# A basket with this share of the frequent items is long: its pairs cost more to list than its
# bit costs in the intersections, of which the short baskets' counts leave about a tenth to do.
LONG_SHARE = 0.04
# However few the items, a shorter basket's pairs cost less to list than its bits do to set.
LEAST_LONG_LENGTH = 16
# Setting the long baskets apart costs about as much as listing this many pairs.
LEAST_LONG_PAIRS = 3_000_000
# Each slot of the array that counts pairs must be set up and read, by every thread.
PAIRS_PER_SLOT = 4
MOST_SLOTS = 1 << 21
# A rank and a bucket share one integer.
MOST_ENTRIES = 1 << 31
# A shared bucket rules its pairs out only if it stays below the least count. Chance seldom fills
# one that expects this many times less.
BUCKET_HEADROOM = 3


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
    lines: int
    min_count: int

    @property
    def usual_length(self) -> float:
        """The length of the basket of the mean line."""
        return 1 + 2 * self.listed_pairs / self.lines

    @property
    def is_dense(self) -> bool:
        return self.pair_words < self.listed_pairs * WORDS_PER_LISTED_PAIR


def pair_work(sql: Executor, baskets: Baskets, basket_ranks: Table, items: Table) -> PairWork:
    typical_items = items.rows / (baskets.scenarios.rows if baskets.scenarios else 1)
    long_length = max(LEAST_LONG_LENGTH, int(typical_items * LONG_SHARE))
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
        return _listed(sql, basket_ranks, items, items.rows, work.listed_pairs, work.min_count)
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
        listed_pairs=_listed(
            sql, basket_ranks, shortfalls, work.long_length, short_pairs, work.min_count
        ),
        shortfalls=shortfalls,
        long_bitmaps=bitmaps,
        words=words,
    )


@dataclass(frozen=True)
class Buckets:
    """The counters of one head. The commonest partners have one each, and the others share."""

    count: int
    shared: int
    # A divisor of `shared`, so that one word can say which shared buckets are full.
    word_bits: int

    @classmethod
    def of(cls, count: int) -> Self:
        word_bits = min(count // 2, WORD_BITS)
        return cls(count, count // 2 // word_bits * word_bits, word_bits)


def _listed(
    sql: Executor,
    basket_ranks: Table,
    items: Table,
    longest: int,
    listed_pairs: int,
    min_count: int,
) -> Table:
    """Count the pairs of the baskets up to a length, in arrays that their number pays for."""
    # DuckDB rounds each side of an array up to a power of two, and takes two places for itself.
    all_heads = power_of_two(items.rows + 2)
    slots = min(power_of_two(listed_pairs // PAIRS_PER_SLOT), MOST_SLOTS)
    width = max(4, min(all_heads, slots // all_heads))
    heads = all_heads
    shared_needed = BUCKET_HEADROOM * listed_pairs // (items.rows * min_count)
    wider = min(power_of_two(2 * shared_needed), all_heads, MOST_ENTRIES // all_heads)
    if width < wider <= listed_pairs // items.rows:
        width, heads = wider, min(all_heads, max(4, MOST_SLOTS // wider))
    shared = {"items": items, "buckets": Buckets.of(width - 2)}
    short = {"basket_ranks": basket_ranks, "longest_listed": longest}
    firsts = range(0, items.rows, items.rows if sql.abilities.spills_lists else heads - 2)
    # Entries that several arrays read are worked out once.
    make = sql.scratch if len(firsts) > 1 else sql.scratch_view
    entries = make("mining/itemsets/bitmaps/bucket_entries", **short, **shared)
    sql.tune("engine/array_groups", bits=(heads * width).bit_length())
    pair_buckets = table_in_batches(
        sql,
        "mining/itemsets/bitmaps/pair_buckets",
        [{"first": first} for first in firsts],
        heads=min(firsts.step, items.rows),
        entries=entries,
        **shared,
    )
    sql.tune("engine/array_groups", bits=None)
    sql.drop(entries)
    return sql.scratch(
        "mining/itemsets/bitmaps/listed_pairs", pair_buckets=pair_buckets, **short, **shared
    )
