"""The space of fake profiles. Each holds the target, some selected items, and fillers."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, get_args

from robustsql.printable import counted

# The items that most users like, or dislike; or those that mark out the target's fans.
Selection = Literal["liked", "disliked", "segment"]
# All items, the most rated, the least rated, or the whole profile of a real user.
FillerSource = Literal["all", "popular", "obscure", "copied"]
# Normal around the mean of all ratings, or of the item's; in the order of the items' means, but
# low on the scale; as low, but by a taste of each profile's own; or one end of the scale.
FillerRating = Literal["global", "item", "low", "taste", "top", "bottom"]
FILLER_SOURCES = get_args(FillerSource)
FILLER_RATINGS = get_args(FillerRating)

_RATING_WORDS = {
    "global": "rated at random",
    "item": "rated as others rate them",
    "low": "rated low, but in the order that others rate them",
    "taste": "rated low, each profile by another real taste",
    "top": "at the top rating",
    "bottom": "at the bottom rating",
}


@dataclass(frozen=True, kw_only=True)
class Design:
    """How to make a fake profile. On purchases the ratings make no difference."""

    selection: Selection | None = None
    selected_items: int = 0
    # The chance that a profile holds each of the selected items.
    selected_share: Fraction = Fraction(1)
    filler_source: FillerSource = "all"
    # How many items count as popular, if not as many as --popular-share says.
    pool: int | None = None
    # Whether they are drawn in proportion to their ratings, rather than evenly.
    popular_fillers: bool = False
    # How many. For copies, the length of the mean real profile.
    fillers: int = 0
    # None keeps the ratings of a copy.
    filler_rating: FillerRating | None = "global"

    @property
    def length(self) -> int:
        """The ratings of a profile, the target's among them."""
        return 1 + round(self.selected_items * self.selected_share) + self.fillers

    @property
    def is_flat(self) -> bool:
        """Whether a profile gives one rating to everything but the target."""
        ratings = {self.filler_rating} if self.fillers else set()
        if self.selection:
            ratings.add("bottom" if self.selection == "disliked" else "top")
        return len(ratings) <= 1 and ratings <= {"top", "bottom"}

    def in_words(self, is_purchases: bool, is_nuke: bool) -> str:
        if is_purchases:
            target = [] if is_nuke else ["the target"]
        else:
            target = [f"the target at the {'bottom' if is_nuke else 'top'} rating"]
        parts = [*target, self._selection_words(is_purchases), self._filler_words(is_purchases)]
        return "; ".join(filter(None, parts)) or "nothing"

    def _selection_words(self, is_purchases: bool) -> str:
        if not self.selection:
            return ""
        which = {
            "liked": "most bought" if is_purchases else "most liked",
            "disliked": "most disliked",
            "segment": "most bought with the target"
            if is_purchases
            else "most typical of its fans",
        }[self.selection]
        items = counted(self.selected_items, "item") if self.selected_items > 1 else "item"
        words = f"the {items} {which}"
        if self.selected_share < 1:
            words = f"a random {float(self.selected_share):.0%} of {words}"
        rating = _RATING_WORDS["bottom" if self.selection == "disliked" else "top"]
        return words if is_purchases else f"{words}, {rating}"

    def _filler_words(self, is_purchases: bool) -> str:
        if not self.fillers:
            return ""
        if self.filler_source == "copied":
            words = "a copy of a real user's items"
        elif self.pool:
            verb = "bought" if is_purchases else "rated"
            words = f"{self.fillers:,} of the {self.pool:,} most {verb} items"
        else:
            kind = "random" if self.filler_source == "all" else self.filler_source
            words = counted(self.fillers, f"{kind} item")
            words += " drawn by popularity" if self.popular_fillers else ""
        if is_purchases:
            return words
        return f"{words}, {_RATING_WORDS.get(self.filler_rating or '', 'as that user rated them')}"
