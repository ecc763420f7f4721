"""Finds groups of look-alike users who back one item far more than chance explains.

This is a scan statistic: a circle is grown in the space of profile signals, around the backers of
an item, to the size at which their excess is least likely to be chance.
"""

from dataclasses import dataclass
from fractions import Fraction

from robustsql.data.ratings import Scale
from robustsql.engine import Executor, Name, Table

# What each signal says of a user who is far below the mean, and far above it.
SIGNALS = {
    "length": ("rates very few items", "rates very many items"),
    "popularity": ("picks obscure items", "picks only popular items"),
    "popularity_spread": ("picks items of middling popularity", "avoids middling items"),
    "generosity": ("rates far below others", "rates far above others"),
    "deviation": ("copies the items' mean ratings", "strays from the items' mean ratings"),
    "conformity": ("ignores what others like", "exaggerates what others like"),
    "duration": ("rated all at once", "rated over a very long time"),
}
# The signals that are a mean over the user's ratings.
TRAITS = ("popularity", "popularity_spread", "generosity", "deviation", "conformity")
# Purchases have none of these.
RATING_SIGNALS = ("generosity", "deviation", "conformity")

MOST_LEADS = 32
ROUNDS = 3
FEWEST_BACKERS = 5
# With the target left out, a shorter profile has nothing to be alike in.
FEWEST_RATINGS = 3
# A squared distance: ten times the members' own spread.
LONGEST_REACH = 100
# Fans also rate an item alike, but they are a few times likelier to, not dozens, and some dissent.
LEAST_ODDS_RATIO = 25
MOST_DISSENT = Fraction(1, 4)
# Users who share a taste have under this many times the usual odds of rating an item at all.
MOST_CROWDING = 3


@dataclass(frozen=True)
class Scan:
    """The tables are described in their templates."""

    signals: list[str]
    profiles: Table
    user_signals: Table
    verdicts: Table
    attackers: Table


def scan_for_groups(
    sql: Executor,
    ratings: Table,
    scale: Scale,
    items: int,
    *,
    has_times: bool = False,
    most_leads: int = MOST_LEADS,
) -> Scan:
    """Scan (user_key, item_key, points), with `rated_at` if it `has_times`, over so many items."""
    absent = (*(RATING_SIGNALS if scale.is_purchases else ()), *(() if has_times else ["duration"]))
    signal_names = [name for name in SIGNALS if name not in absent]
    signals = [Name(name) for name in signal_names]
    traits = [Name(name) for name in TRAITS]

    rating_traits = sql.scratch(
        "defending/detection/rating_traits", ratings=ratings, scale=scale, has_times=has_times
    )
    profiles = sql.keep(
        "defending/detection/profiles",
        rating_traits=rating_traits,
        traits=traits,
        has_times=has_times,
    )
    user_signals = sql.scratch(
        "defending/detection/user_signals", profiles=profiles, signals=signals
    )
    bands = sql.keep("defending/detection/bands", ratings=ratings, scale=scale)
    backing = sql.scratch("defending/detection/backing", rating_traits=rating_traits, bands=bands)
    user_bands = sql.scratch("defending/detection/user_bands", backing=backing)
    shared = {
        "bands": bands,
        "profiles": profiles,
        "user_bands": user_bands,
        "user_signals": user_signals,
        "signals": signals,
        "users": profiles.rows,
        "fewest_backers": FEWEST_BACKERS,
        "longest_reach": LONGEST_REACH,
    }
    leads = sql.keep("defending/detection/leads", backing=backing, most_leads=most_leads, **shared)
    lead_users = sql.scratch(
        "defending/detection/lead_users",
        leads=leads,
        rating_traits=rating_traits,
        traits=traits,
        has_times=has_times,
        fewest_ratings=FEWEST_RATINGS,
        **shared,
    )
    sql.drop(rating_traits, backing)

    members = None
    for _ in range(ROUNDS):
        distances = sql.scratch(
            "defending/detection/distances", lead_users=lead_users, members=members, **shared
        )
        circles = sql.scratch(
            "defending/detection/circles", distances=distances, leads=leads, **shared
        )
        members = sql.scratch("defending/detection/members", distances=distances, circles=circles)
    choices = sql.scratch(
        "defending/detection/choices",
        lead_users=lead_users,
        distances=distances,
        circles=circles,
        most_crowding=MOST_CROWDING,
    )
    verdicts = sql.keep(
        "defending/detection/verdicts",
        choices=choices,
        circles=circles,
        distances=distances,
        leads=leads,
        items=items,
        least_odds_ratio=LEAST_ODDS_RATIO,
        most_dissent=MOST_DISSENT,
        **shared,
    )
    attackers = sql.keep("defending/detection/attackers", members=members, verdicts=verdicts)
    return Scan(signal_names, profiles, user_signals, verdicts, attackers)
