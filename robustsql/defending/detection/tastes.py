"""Finds profiles that have no taste, whatever their lengths, ratings and targets.

A program that picks items by their popularity, or evenly, knows nothing of which go together. The
main directions of taste come from reciprocal averaging, as in correspondence analysis.
"""

from fractions import Fraction
from math import lgamma, log

from robustsql.defending.detection.profiles import FEWEST_RATINGS, GENERATOR_FREEDOM, Profiles
from robustsql.engine import Executor, Table

# With twice as many, the weak directions only add noise.
DIRECTIONS = 8
ROUNDS = 4
# A profile with no taste stays below this 24 times in 25: chi-square at 8 degrees of freedom.
MOST_LEANING = 2
# Where real profiles of some length lean little more than that, no lack of taste can be told.
LEAST_USUAL_LEANING = 2 * MOST_LEANING
# Nor can it where a profile's usual item is held by more than this share of all users.
MOST_REACH = Fraction(1, 3)
# Of Student's t. Some people have more taste than others, but hardly any have none.
PEOPLE_FREEDOM = 12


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


def weigh_tastes(sql: Executor, profiles: Profiles, tastes: Table) -> Table:
    """(user_key, is_tasteless, has_taste, log_odds, wide_log_odds)."""
    return sql.scratch(
        "defending/detection/tastes/taste_odds",
        tastes=tastes,
        profiles=profiles.table,
        most_reach=MOST_REACH,
        directions=DIRECTIONS,
        most_leaning=MOST_LEANING,
        least_usual_leaning=LEAST_USUAL_LEANING,
        peak_gap=_t_peak(GENERATOR_FREEDOM) - _t_peak(PEOPLE_FREEDOM),
        generator_freedom=GENERATOR_FREEDOM,
        people_freedom=PEOPLE_FREEDOM,
    )


def _t_peak(freedom: int) -> float:
    """The log of the density of Student's t at its centre, over that of the normal."""
    half = freedom / 2
    return lgamma(half + DIRECTIONS / 2) - lgamma(half) - DIRECTIONS / 2 * log(half)
