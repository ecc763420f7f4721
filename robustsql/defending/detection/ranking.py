"""Scores every user, so that a reviewer has an order to work in even where nobody is flagged."""

from robustsql.defending.detection.groups import Groups
from robustsql.defending.detection.profiles import Profiles
from robustsql.defending.detection.tastes import DIRECTIONS, MOST_LEANING
from robustsql.engine import Executor, Table

# Pairs come from a few items per user, so that they grow no faster than the users do.
PAIRED_ITEMS = 12
# A profile is read as if it also held this many ordinary ratings, and so is an item.
PRIOR_RATINGS = 50


def score_users(sql: Executor, profiles: Profiles, groups: Groups) -> Table:
    """(user_key, score, is_flagged)."""
    shared = {"rating_traits": profiles.rating_traits, "paired_items": PAIRED_ITEMS}
    lockstep = sql.scratch(
        "defending/detection/ranking/lockstep",
        scale=profiles.scale,
        **shared,
    )
    oddities = sql.keep(
        "defending/detection/ranking/oddities",
        lockstep=lockstep,
        tastes=groups.tastes,
        directions=DIRECTIONS,
        most_leaning=MOST_LEANING,
        item_count=profiles.item_count,
        prior_ratings=PRIOR_RATINGS,
        **shared,
    )
    return sql.scratch(
        "defending/detection/ranking/group_scores",
        oddities=oddities,
        members=groups.members,
    )
