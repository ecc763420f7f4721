"""Where the search for a design starts, and the steps that it may take from there."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import takewhile

from robustsql.auditing.attacks import Attacker
from robustsql.auditing.attacks.designs import Design, FillerRating, FillerSource, Selection
from robustsql.recommending import Recommender
from robustsql.recommending.models.rule_support import support_of
from robustsql.recommending.models.rules import RuleRecommender

SHARES = tuple(Fraction(percent, 100) for percent in (5, 15, 30, 50, 70, 90, 100))
# A long stride finds the region, and a short one its peak, which can be narrow.
FILLER_STEPS = (2.5, 1.5)
FEWEST_FILLERS = 4
# Popular items for each filler. A narrow pool makes each of them a strong sign of the target.
POOL_RATIOS = (2.5, 10)
# Time grows with a profile's length, or with its square. The longest that is tried is this many
# times the mean real one, or this many items if that is more.
LONGEST_OVER_MEAN = 10
LONGEST_ANYWAY = 300
# The itemsets that the items which fakes share may add to a rule model.
MOST_SHARED_ITEMSETS = 10_000


def _design(
    selected: int = 0,
    percent: int = 100,
    fillers: int = 0,
    source: FillerSource = "all",
    rating: FillerRating | None = "bottom",
    *,
    by_popularity: bool = False,
    selection: Selection = "liked",
    pool: int | None = None,
) -> Design:
    return Design(
        selection=selection,
        selected_items=selected,
        selected_share=Fraction(percent, 100),
        filler_source=source,
        pool=pool,
        popular_fillers=by_popularity,
        fillers=fillers,
        filler_rating=rating,
    )


# Far apart, with the likeliest first: a small budget takes the first few, and ties go to them.
PUSHES = (
    # Favourites that many users share, and low fillers so that the target counts as a like.
    _design(9, 100, 30, "obscure"),
    # Like everyone in taste, and so harsh that the target stands far above the rest.
    _design(0, 100, 200, rating="low", by_popularity=True),
    # The same, but each fake is a neighbor to other users, and rates all the most rated items.
    _design(0, 100, 1000, "popular", "taste", pool=1),
    _design(5, 100, 100),
    # Hard to tell from real users.
    _design(10, 90, 1, "copied", None),
    _design(20, 50, 100, "obscure"),
    _design(0, 100, 300, rating="item"),
    _design(50, 100, 500),
    _design(0, 100, 1000, rating="low"),
    _design(0, 100, 300, "popular", "low", pool=750),
    _design(0, 100, 0),
    _design(100, 30, 0),
    _design(0, 100, 1, "copied", None),
    _design(9, 100, 100, selection="segment"),
    _design(0, 100, 100, "popular", "item"),
    _design(0, 100, 30, rating="global"),
    _design(3, 100, 10, "obscure"),
    _design(0, 100, 500, by_popularity=True),
    _design(10, 100, 100, rating="top"),
)
NUKES = (
    _design(9, 100, 0),
    _design(0, 100, 200, rating="item", by_popularity=True),
    _design(0, 100, 100, rating="top"),
    _design(9, 100, 30, rating="item", selection="segment"),
    _design(10, 90, 1, "copied", None),
    _design(9, 100, 100, rating="global", selection="disliked"),
    _design(50, 50, 100, "obscure"),
    _design(0, 100, 0),
)
PURCHASES = (
    _design(0, 100, 20, by_popularity=True),
    _design(9, 100),
    _design(50, 30),
    _design(0, 100, 60, by_popularity=True),
    _design(2, 100, 4, "popular", pool=40),
    _design(200, 15),
    _design(9, 100, 30),
    _design(0, 100, 200, by_popularity=True),
    _design(100, 100),
    _design(10, 90, 1, "copied"),
    _design(0, 100, 300),
    _design(20, 50, selection="segment"),
    _design(3, 100),
    _design(0, 100, 1, "copied"),
    _design(0, 100, 60, "popular"),
    _design(0, 100, 8, by_popularity=True),
    _design(0, 100, 0),
)
# With whether they are drawn by popularity.
SOURCES: tuple[tuple[FillerSource, bool], ...] = (
    ("all", True),
    ("all", False),
    ("obscure", False),
    ("popular", False),
    ("copied", False),
)
RATINGS: tuple[FillerRating, ...] = ("bottom", "low", "item", "global", "top")


@dataclass(frozen=True)
class Space:
    """The designs that this data has room for, and that this model can be fitted with."""

    attacker: Attacker
    model: Recommender
    profiles: int
    is_nuke: bool
    # Whether only the items of a profile matter, as on purchases.
    ignores_ratings: bool

    def twins(self) -> list[Design]:
        """Two designs that differ only in their ratings, if there is room for them."""
        return self._feasible([PUSHES[1], replace(PUSHES[1], filler_rating="top")])

    def starts(self) -> list[Design]:
        on_ratings = NUKES if self.is_nuke else PUSHES
        return self._feasible(PURCHASES if self.ignores_ratings else on_ratings)

    def neighbors(self, design: Design) -> list[Design]:
        """The designs one step away, with the steps that matter most often first."""
        return self._feasible(self._steps(design))

    def _steps(self, design: Design) -> Iterator[Design]:
        count, place = design.selected_items, SHARES.index(design.selected_share)
        rarer, commoner = SHARES[max(place - 1, 0)], SHARES[min(place + 1, len(SHARES) - 1)]
        selecting = replace(design, selection=design.selection or "liked")
        for step in FILLER_STEPS:
            more, fewer = round(design.fillers * step), round(design.fillers / step)
            yield replace(design, fillers=max(more, 2 * FEWEST_FILLERS))
            yield replace(design, fillers=fewer if fewer >= FEWEST_FILLERS else 0)
        for ratio in POOL_RATIOS:
            fillers = max(design.fillers, FEWEST_FILLERS)
            pool = design.selected_items + round(ratio * fillers)
            yield replace(design, filler_source="popular", pool=pool, fillers=fillers)
        yield replace(selecting, selected_items=max(2 * count, 3))
        yield replace(design, selected_items=count // 2)
        yield replace(design, selected_share=rarer)
        yield replace(design, selected_share=commoner)
        yield replace(design, selected_items=2 * count, selected_share=rarer)
        yield replace(design, filler_rating="taste")
        for rating, (source, by_popularity) in zip(RATINGS, SOURCES, strict=True):
            yield replace(design, filler_rating=rating)
            yield replace(design, filler_source=source, pool=None, popular_fillers=by_popularity)
        yield replace(design, selection="segment" if design.selection == "liked" else "liked")

    def _feasible(self, designs: Iterable[Design]) -> list[Design]:
        return list(filter(self._can_be_mined, dict.fromkeys(map(self._fitted, designs))))

    def _fitted(self, design: Design) -> Design:
        """Cut to size, and with what makes no difference left at its default."""
        attacker = self.attacker
        others = attacker.item_statistics.rows - 1
        longest = max(LONGEST_OVER_MEAN * attacker.mean_length, LONGEST_ANYWAY)
        # The fakes never outweigh the real data, unless they are as many.
        longest = min(longest, max(attacker.training.rows // self.profiles, attacker.mean_length))
        selected = min(design.selected_items, others // 2, int(longest / design.selected_share))
        fitted = Design()
        if selected:
            share = design.selected_share
            fitted = Design(
                selection=design.selection, selected_items=selected, selected_share=share
            )
        fillers = min(design.fillers, others - selected, longest - fitted.length + 1)
        if fillers <= 0:
            return fitted
        rating = None if self.ignores_ratings else design.filler_rating
        if design.filler_source == "copied":
            return replace(
                fitted, filler_source="copied", fillers=attacker.mean_length, filler_rating=rating
            )
        pool = design.pool and min(max(design.pool, 1 + selected + fillers), others + 1)
        return replace(
            fitted,
            filler_source=design.filler_source,
            pool=pool,
            popular_fillers=design.popular_fillers and not pool,
            fillers=fillers,
            filler_rating=rating or "item",
        )

    def _can_be_mined(self, design: Design) -> bool:
        """Fakes that share n items give a rule model up to 2^n itemsets, and it refuses to fit."""
        if not isinstance(self.model, RuleRecommender):
            return True
        options = self.model.options
        support = support_of(options)
        users = self.attacker.training_users + self.profiles
        least = max(support.count, math.ceil(support.share * users))
        longest = options.max_length or design.selected_items
        # Real users hold the selected items too, so a quarter of the least count may be enough.
        sizes = takewhile(
            lambda size: 4 * self.profiles * design.selected_share**size >= least,
            range(1, longest + 1),
        )
        return sum(math.comb(design.selected_items + 1, n) for n in sizes) <= MOST_SHARED_ITEMSETS
