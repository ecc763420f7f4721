"""Finds groups of look-alike users who back one item far more than chance explains.

This is a scan statistic: a circle is grown in the space of profile signals, around the backers of
an item, to the size at which their excess is least likely to be chance.
"""

from dataclasses import dataclass
from fractions import Fraction

from robustsql.defending.detection.profiles import FEWEST_BACKERS, LEAST_ODDS_RATIO, Profiles
from robustsql.engine import Executor, Name, Table

MOST_LEADS = 32
ROUNDS = 3
# With the target left out, a shorter profile has nothing to be alike in.
FEWEST_RATINGS = 3
# A squared distance: ten times the members' own spread.
LONGEST_REACH = 100
# Fans also rate an item alike, but some dissent.
MOST_DISSENT = Fraction(1, 4)
# Users who share a taste have under this many times the usual odds of rating an item at all.
MOST_CROWDING = 3
# Backers who are a smaller part of their look-alikes are a corner of a large taste.
LEAST_BACKING = Fraction(1, 5)
# The same, where the backers' items show a taste as people's do.
LEAST_BACKING_WITH_TASTE = Fraction(2, 3)


@dataclass(frozen=True)
class Scan:
    """The tables are described in their templates."""

    verdicts: Table
    attackers: Table


def scan_for_groups(sql: Executor, profiles: Profiles, taste_odds: Table, most_leads: int) -> Scan:
    backing = sql.scratch(
        "defending/detection/scan/backing",
        rating_traits=profiles.rating_traits,
        bands=profiles.bands,
    )
    user_bands = sql.scratch("defending/detection/scan/user_bands", backing=backing)
    shared = {
        "bands": profiles.bands,
        "profiles": profiles.table,
        "user_bands": user_bands,
        "user_signals": profiles.user_signals,
        "signals": [Name(name) for name in profiles.signals],
        "users": profiles.table.rows,
        "fewest_backers": FEWEST_BACKERS,
        "longest_reach": LONGEST_REACH,
    }
    leads = sql.keep(
        "defending/detection/scan/leads", backing=backing, most_leads=most_leads, **shared
    )
    lead_users = sql.scratch(
        "defending/detection/scan/lead_users",
        leads=leads,
        rating_traits=profiles.rating_traits,
        traits=profiles.traits,
        has_times=profiles.has_times,
        fewest_ratings=FEWEST_RATINGS,
        **shared,
    )
    sql.drop(backing)

    members = None
    for _ in range(ROUNDS):
        distances = sql.scratch(
            "defending/detection/scan/distances", lead_users=lead_users, members=members, **shared
        )
        circles = sql.scratch(
            "defending/detection/scan/circles", distances=distances, leads=leads, **shared
        )
        members = sql.scratch(
            "defending/detection/scan/members", distances=distances, circles=circles
        )
    choices = sql.scratch(
        "defending/detection/scan/choices",
        lead_users=lead_users,
        distances=distances,
        circles=circles,
        most_crowding=MOST_CROWDING,
    )
    verdicts = sql.keep(
        "defending/detection/scan/verdicts",
        choices=choices,
        circles=circles,
        distances=distances,
        leads=leads,
        items=profiles.item_count,
        members=members,
        taste_odds=taste_odds,
        least_backing=LEAST_BACKING,
        least_backing_with_taste=LEAST_BACKING_WITH_TASTE,
        least_odds_ratio=LEAST_ODDS_RATIO,
        most_dissent=MOST_DISSENT,
        **shared,
    )
    attackers = sql.keep("defending/detection/scan/attackers", members=members, verdicts=verdicts)
    sql.drop(user_bands, lead_users, distances)
    return Scan(verdicts, attackers)
