"""Finds profiles that have no taste, whatever their lengths, ratings and targets.

A program that picks items by their popularity, or evenly, knows nothing of which go together. The
main directions of taste come from reciprocal averaging, as in correspondence analysis.
"""

from robustsql.defending.detection.crowds import FEWEST_RATINGS, MOST_FRINGE
from robustsql.defending.detection.profiles import FEWEST_MEMBERS, Profiles
from robustsql.engine import Executor, Table

# With twice as many, the weak directions only add noise.
DIRECTIONS = 8
ROUNDS = 4
# A profile with no taste stays below this 24 times in 25: chi-square at 8 degrees of freedom.
MOST_LEANING = 2
# Where real profiles of some length lean little more than that, no lack of taste can be told.
LEAST_USUAL_LEANING = 3 * MOST_LEANING


def measure_tastes(sql: Executor, profiles: Profiles) -> Table:
    """(user_key, ratings, choices, length_band, leaning, usual_leaning)."""
    shared = {"directions": DIRECTIONS}
    places = sql.scratch(
        "defending/detection/tastes/first_places", ratings=profiles.ratings, **shared
    )
    for _ in range(ROUNDS):
        earlier = places
        places = sql.scratch("defending/detection/tastes/places", earlier=earlier, **shared)
        sql.drop(earlier)
    covariances = sql.scratch("defending/detection/tastes/covariances", places=places, **shared)
    inverse = sql.scratch("defending/detection/tastes/inverse", covariances=covariances, **shared)
    tastes = sql.keep(
        "defending/detection/tastes/tastes",
        places=places,
        inverse=inverse,
        fewest_ratings=FEWEST_RATINGS,
        **shared,
    )
    sql.drop(places)
    return tastes


def find_tasteless(sql: Executor, tastes: Table, known: Table) -> Table:
    """(user_key, confidence). `known` are the users whom other tests have flagged."""
    return sql.scratch(
        "defending/detection/tastes/tasteless_members",
        tastes=tastes,
        known=known,
        most_leaning=MOST_LEANING,
        least_usual_leaning=LEAST_USUAL_LEANING,
        fewest_members=FEWEST_MEMBERS,
        most_fringe=MOST_FRINGE,
    )
