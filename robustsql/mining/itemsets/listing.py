"""Lists the pairs that baskets hold, into arrays of counters."""

from dataclasses import dataclass
from typing import Self

from robustsql.engine import Executor, Table
from robustsql.engine.batches import table_in_batches
from robustsql.mining.itemsets.words import WORD_BITS, power_of_two

# Each slot of the array that counts pairs must be set up and read, by every thread.
PAIRS_PER_SLOT = 4
MOST_SLOTS = 1 << 21
# A rank and a bucket share one integer.
MOST_ENTRIES = 1 << 31
# A shared bucket rules its pairs out only if it stays below the least count. Chance seldom fills
# one that expects this many times less.
BUCKET_HEADROOM = 3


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


def list_pairs(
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
    # Where buckets that narrow would all fill, the heads take turns at an array of wider ones.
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
        is_kept=False,
        heads=min(firsts.step, items.rows),
        entries=entries,
        **shared,
    )
    sql.tune("engine/array_groups", bits=None)
    sql.drop(entries)
    return sql.scratch(
        "mining/itemsets/bitmaps/listed_pairs", pair_buckets=pair_buckets, **short, **shared
    )
