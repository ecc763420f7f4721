"""The `filter` defence: the users whom `detect` would flag, without labels or times."""

from robustsql.defending.detection import describe_profiles, find_groups
from robustsql.engine import Executor, Table
from robustsql.recommending import ModelOptions, Training


def find_suspects(sql: Executor, training: Training, _options: ModelOptions) -> Table:
    """(scenario, user_key). Each scenario is scanned alone: a site sees only its own data."""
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
    return suspects
