"""The `filter` defence: sets aside the users whom `detect` flags, without labels or times."""

from dataclasses import replace

from robustsql.defending.detection import describe_profiles, find_groups
from robustsql.engine import Executor
from robustsql.recommending import Training


def without_suspects(sql: Executor, training: Training) -> Training:
    """Each scenario is searched alone: a site sees only its own data."""
    ratings = training.ratings
    suspects = sql.scratch("defending/defences/suspects", ratings=ratings, members=None)
    for scenario, items in sql.rows("defending/defences/scenarios", ratings=ratings):
        with sql.throwaway():
            own = sql.scratch(
                "defending/defences/scenario_ratings", ratings=ratings, scenario=scenario
            )
            groups = find_groups(sql, describe_profiles(sql, own, training.scale, items))
            suspects = sql.append(
                suspects, "defending/defences/suspects", members=groups.members, scenario=scenario
            )
    if not suspects.rows:
        return training
    trusted = sql.scratch("defending/defences/trusted_ratings", ratings=ratings, set_aside=suspects)
    return replace(training, ratings=trusted)
