"""Makes the first bitmaps of a search: rows of 63-bit words, with a bit for each basket."""

import math
from dataclasses import dataclass
from typing import Self

from robustsql.data.baskets import Baskets
from robustsql.engine import Executor, Table

WORD_BITS = 63
MOST_WORDS_PER_ROW = 16
# Every line pays for each word of partners, and few gain from the words past this many.
MOST_PARTNER_WORDS = 8
# Trying a partner against a mask costs about as much as listing this many items of a basket.
ITEMS_PER_PARTNER = 2


@dataclass(frozen=True)
class Masks:
    """The words in which each partner of a head has a bit."""

    word_bits: int
    words: int
    # Whether the last word's bits stand for several partners each.
    shares_bits: bool

    @classmethod
    def of(cls, partners: int, widest_word: int) -> Self:
        needed = math.ceil(partners / widest_word)
        words = min(needed, MOST_PARTNER_WORDS)
        return cls(min(partners, widest_word), words, needed > words)


def item_bitmaps(
    sql: Executor, baskets: Baskets, basket_ranks: Table, items: Table, most_baskets: int
) -> tuple[Table, int]:
    """Each item's bitmap over these baskets, and the words in one of its rows."""
    words = _words_per_row(most_baskets)
    bitmaps = sql.scratch(
        "mining/itemsets/bitmaps/item_bitmaps",
        "bitmaps_1",
        basket_ranks=basket_ranks,
        items=items,
        words=words,
        has_scenarios=baskets.scenarios is not None,
    )
    return bitmaps, words


def pair_bitmaps(
    sql: Executor,
    basket_ranks: Table,
    items: Table,
    level: Table,
    candidates: Table,
    usual_length: float,
) -> tuple[Table, int]:
    """The same for the pairs that the candidates need, each over its head's merged baskets."""
    pairs = sql.scratch(
        "mining/itemsets/bitmaps/needed_pairs", candidates=candidates, level=level, items=items
    )
    heads, partners, usual_partners = sql.row("mining/itemsets/bitmaps/partner_counts", pairs=pairs)
    masks = Masks.of(partners, sql.abilities.word_bits)
    by_masks = not masks.shares_bits and usual_partners * ITEMS_PER_PARTNER < usual_length
    shared = {"basket_ranks": basket_ranks, "pairs": pairs, "masks": masks, "by_masks": by_masks}
    head_baskets = sql.scratch("mining/itemsets/bitmaps/head_baskets", **shared)
    words = _words_per_row(head_baskets.rows / int(heads))
    bitmaps = sql.scratch(
        "mining/itemsets/bitmaps/pair_bitmaps",
        head_baskets=head_baskets,
        powers=[1 << power for power in range(basket_ranks.rows.bit_length())],
        items=items,
        words=words,
        **shared,
    )
    sql.drop(pairs, head_baskets)
    return bitmaps, words


def power_of_two(at_least: int) -> int:
    return 1 << max(at_least - 1, 0).bit_length()


def _words_per_row(typical_baskets: float) -> int:
    """Rather a second row than one that is mostly empty."""
    return min(MOST_WORDS_PER_ROW, power_of_two(int(typical_baskets / WORD_BITS * 0.7)))
