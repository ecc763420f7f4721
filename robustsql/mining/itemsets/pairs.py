"""Counts the pairs of sparse baskets: those of short ones by listing, of long ones by bitmaps."""

from dataclasses import dataclass

from robustsql.data.baskets import Baskets
from robustsql.engine import Executor, Table
from robustsql.mining.itemsets.listing import list_pairs
from robustsql.mining.itemsets.search import Limits
from robustsql.mining.itemsets.words import item_bitmaps

# Listing one pair of a basket costs about as much as intersecting this many words.
WORDS_PER_LISTED_PAIR = 2
# A basket with this share of the frequent items is long: its pairs cost more to list than its
# bit costs in the intersections, of which the short baskets' counts leave about a tenth to do.
LONG_SHARE = 0.04
# However few the items, a shorter basket's pairs cost less to list than its bits do to set.
LEAST_LONG_LENGTH = 16
# Setting the long baskets apart costs about as much as listing this many pairs.
LEAST_LONG_PAIRS = 3_000_000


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
        return list_pairs(sql, basket_ranks, items, items.rows, work.listed_pairs, work.min_count)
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
        listed_pairs=list_pairs(
            sql, basket_ranks, shortfalls, work.long_length, short_pairs, work.min_count
        ),
        shortfalls=shortfalls,
        long_bitmaps=bitmaps,
        words=words,
    )
