"""Finds profiles that copy a real user's, which no signal can tell from a real one."""

from fractions import Fraction

from robustsql.defending.detection.profiles import (
    FEWEST_BACKERS,
    FEWEST_MEMBERS,
    LEAST_ODDS_RATIO,
    Profiles,
)
from robustsql.engine import Executor, Table

# One shared run is common; two are worth comparing the profiles for.
FEWEST_RUNS = 2
# The share of the shorter profile that twins have in common.
LEAST_OVERLAP = Fraction(9, 10)
# A copy with no known target must repeat the ratings too, and at least so many.
FEWEST_REPEATS = 10
# The rest may be its campaign's favourites, which it has put at the top.
LEAST_REPEATED = Fraction(3, 4)


def find_copies(sql: Executor, profiles: Profiles) -> Table:
    """(user_key, twin_key, item_key, intent, confidence)."""
    candidates = sql.scratch(
        "defending/detection/copies/candidate_twins",
        rating_traits=profiles.rating_traits,
        fewest_runs=FEWEST_RUNS,
    )
    twins = sql.scratch(
        "defending/detection/copies/twins",
        candidates=candidates,
        ratings=profiles.ratings,
        least_overlap=LEAST_OVERLAP,
    )
    shared = {"twins": twins, "backing": profiles.backing}
    return sql.scratch(
        "defending/detection/copies/copies",
        additions=sql.scratch(
            "defending/detection/copies/additions", ratings=profiles.ratings, **shared
        ),
        has_ratings=not profiles.scale.is_purchases,
        fewest_backers=FEWEST_BACKERS,
        fewest_members=FEWEST_MEMBERS,
        fewest_repeats=FEWEST_REPEATS,
        least_repeated=LEAST_REPEATED,
        least_odds_ratio=LEAST_ODDS_RATIO,
        least_evidence=profiles.least_evidence,
        **shared,
    )
