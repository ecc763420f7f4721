"""Counts the baskets that hold each pair of items, for one batch of items at a time."""

from dataclasses import dataclass, replace

from robustsql.engine import Executor, Table
from robustsql.engine.batches import table_in_batches
from robustsql.errors import RobustSQLError
from robustsql.mining.itemsets import Support

# Distinct pairs, of some tens of bytes each while they are counted.
PAIRS_PER_BATCH = 16_000_000
# Counting into an array is three times as quick as hashing, if the array is small and well filled.
# Larger ones miss the cache. DuckDB rounds up to a power of two, after taking two places itself.
ARRAY_SLOTS = 2**20 - 2
MOST_SLOTS_PER_PAIR = 4
# A basket this long makes 400 million pairs, and is never one shopper's.
LONGEST_BASKET = 20_000
# An item's number shares one BIGINT with its similarity: see macros/pearson.sql.
MOST_ITEMS = 2**23 - 1


@dataclass(frozen=True)
class ItemRange:
    """The items numbered from `first` to `last`, and the range of all in their scenarios."""

    first: int
    last: int
    first_other: int
    last_other: int
    listed_pairs: int

    @property
    def is_whole(self) -> bool:
        """Whether it has all the items of its scenarios."""
        return (self.first, self.last) == (self.first_other, self.last_other)

    def slots(self, lower_half: bool) -> range:
        """The numbers of its pairs, as pair_counts.sql gives them."""
        others = self.last_other - self.first_other + 1
        rows = (self.first - self.first_other, self.last - self.first_other + 1)
        return range(*(row * (row + 1) // 2 if lower_half else row * others for row in rows))

    def within(self, most_slots: int, lower_half: bool) -> list["ItemRange"]:
        """The same items, in ranges that have at most this many slots, or one item."""
        if self.first == self.last or len(self.slots(lower_half)) <= most_slots:
            return [self]
        middle = (self.first + self.last) // 2
        halves = replace(self, last=middle), replace(self, first=middle + 1)
        return [part for half in halves for part in half.within(most_slots, lower_half)]


@dataclass(frozen=True)
class Weighting:
    """A basket counts `whole` times, and less in proportion if it is over `usual_length`."""

    whole: int
    usual_length: int


class PairCounter:
    """Takes profiles as baskets. Items that fall short of the `support` are left out.

    `items` is (scenario, item_key, item_number, count, baskets, min_count), numbered across the
    scenarios in the order of the keys.
    """

    def __init__(
        self, sql: Executor, profiles: Table, support: Support, weighting: Weighting | None = None
    ) -> None:
        self.sql = sql
        self.weighting = weighting
        self.items = sql.scratch(
            "recommending/models/pairs/numbered_items", profiles=profiles, support=support
        )
        self.baskets = sql.scratch(
            "recommending/models/pairs/basket_items",
            profiles=profiles,
            items=self.items,
            weighting=weighting,
        )
        if weighting:
            self.items = sql.scratch(
                "recommending/models/pairs/weighted_items", items=self.items, baskets=self.baskets
            )
        _check_size(
            self.items.rows, sql.value("recommending/models/pairs/longest", baskets=self.baskets)
        )
        budget = PAIRS_PER_BATCH * sql.abilities.batch_scale
        ranges = sql.rows(
            "recommending/models/pairs/item_ranges",
            baskets=self.baskets,
            items=self.items,
            budget=budget,
            # Only the lower half of a whole scenario is held, at 12 bytes a pair.
            whole_budget=4 * budget,
            slots_per_pair=MOST_SLOTS_PER_PAIR,
            shared_budget=budget // 4,
        )
        self.batches = [ItemRange(*each) for each in ranges] or [ItemRange(1, 1, 1, 1, 0)]

    def count(self, batch: ItemRange, lower_half: bool = False) -> Table:
        """(item_number, other_number, count), in which each item is paired with itself too.

        The `lower_half` leaves out the others whose numbers are higher.
        """
        sql = self.sql
        if not lower_half and batch.is_whole:
            half = self.count(batch, lower_half=True)
            return sql.scratch_view("recommending/models/pairs/mirrored_pairs", half=half)
        slots = batch.slots(lower_half)
        fills_array = len(slots) <= MOST_SLOTS_PER_PAIR * batch.listed_pairs
        parts = (
            batch.within(ARRAY_SLOTS * sql.abilities.batch_scale, lower_half)
            if fills_array
            else [batch]
        )
        if fills_array:
            sql.tune("engine/array_groups", bits=ARRAY_SLOTS.bit_length() + 1)
        with sql.joins_as_written():
            counts = table_in_batches(
                sql,
                "recommending/models/pairs/pair_counts",
                [{"batch": each, "slots": _bounds(each.slots(lower_half))} for each in parts],
                baskets=self.baskets,
                lower_half=lower_half,
                is_weighted=self.weighting is not None,
            )
        if fills_array:
            sql.tune("engine/array_groups", bits=None)
        return counts


def _bounds(slots: range) -> dict[str, int]:
    return {"first": slots.start, "count": len(slots)}


def _check_size(items: int, longest: int) -> None:
    if longest > LONGEST_BASKET:
        raise RobustSQLError(
            f"One user or basket holds {longest:,} items, and this model takes at most "
            f"{LONGEST_BASKET:,}. If its id stands for guests, leave it out with --where."
        )
    if items > MOST_ITEMS:
        raise RobustSQLError(
            f"This model takes at most {MOST_ITEMS:,} items, and here are {items:,}. "
            "Choose fewer with --query."
        )
