"""Describes each profile by a few signals, which every test shares."""

from dataclasses import dataclass
from math import log

from robustsql.data.ratings import Scale
from robustsql.engine import Executor, Name, Table

# What each signal says of a user who is far below the mean, and far above it.
SIGNALS = {
    "length": ("has very few items", "has very many items"),
    "popularity": ("picks obscure items", "picks only popular items"),
    "popularity_spread": ("picks items of middling popularity", "avoids middling items"),
    "generosity": ("rates far below others", "rates far above others"),
    "deviation": ("copies the items' mean ratings", "strays from the items' mean ratings"),
    "conformity": ("ignores what others like", "exaggerates what others like"),
    "duration": ("did everything at once", "was active for a very long time"),
}
# A trait is a signal that is a mean over the user's items: of which they are, or of their ratings.
CHOICE_TRAITS = ("popularity", "popularity_spread")
RATING_TRAITS = ("generosity", "deviation", "conformity")

# Fans also back an item together, but they are a few times likelier to than others, not dozens.
LEAST_ODDS_RATIO = 25
# Fewer users are too often alike by accident, where no one item ties them together.
FEWEST_MEMBERS = 10
FEWEST_BACKERS = 5
# Of Student's t, for what a generator draws: nearly normal.
GENERATOR_FREEDOM = 30
# The mean of fewer ratings is too far from normal.
FEWEST_RATINGS = 5


@dataclass(frozen=True)
class Profiles:
    """The tables are described in their templates."""

    # (user_key, item_key, points), with `rated_at` if it `has_times`.
    ratings: Table
    scale: Scale
    item_count: int
    has_times: bool
    signals: list[str]
    traits: list[Name]
    rating_traits: Table
    table: Table
    user_signals: Table
    bands: Table
    backing: Table

    @property
    def least_evidence(self) -> float:
        """In nats: the price of choosing an item and an end of the scale, at odds of 100 to 1."""
        return log(100 * 2 * self.item_count)


def describe_profiles(
    sql: Executor, ratings: Table, scale: Scale, item_count: int, has_times: bool = False
) -> Profiles:
    traits = (*CHOICE_TRAITS, *(() if scale.is_purchases else RATING_TRAITS))
    signals = ["length", *traits, *(["duration"] if has_times else [])]
    trait_names = [Name(name) for name in traits]
    rating_traits = sql.scratch(
        "defending/detection/rating_traits", ratings=ratings, scale=scale, has_times=has_times
    )
    table = sql.keep(
        "defending/detection/profiles",
        rating_traits=rating_traits,
        traits=trait_names,
        has_times=has_times,
    )
    user_signals = sql.scratch(
        "defending/detection/user_signals",
        profiles=table,
        signals=[Name(name) for name in signals],
    )
    bands = sql.keep("defending/detection/bands", ratings=ratings, scale=scale)
    backing = sql.scratch("defending/detection/extreme_ratings", ratings=ratings, bands=bands)
    return Profiles(
        ratings,
        scale,
        item_count,
        has_times,
        signals,
        trait_names,
        rating_traits,
        table,
        user_signals,
        bands,
        backing,
    )
