"""Sets each model's worst attack beside the quality of its lists, in the table `worst_cases`."""

from dataclasses import replace

from robustsql.auditing.attacks import Campaign
from robustsql.auditing.grid import Grid
from robustsql.engine import Executor, Table
from robustsql.recommending import Recommender
from robustsql.recommending.evaluation.lists import BASELINE, measure_lists
from robustsql.recommending.models.knn import UserKnn
from robustsql.recommending.models.popular import MostPopular

# The test users are too few to tell a good list from a poor one, so more are set aside for that.
MOST_LIST_USERS = 1000
# Each of kNN's lists costs a pass over the ratings, so large data gets fewer, down to the least.
KNN_LIST_RATINGS = 200_000_000
FEWEST_LIST_USERS = 100


def assess(sql: Executor, grid: Grid, results: Table) -> dict[str, Table]:
    """Make model_quality, futile_attacks and worst_cases, and return them by name."""
    is_purchases = grid.holdout.attacker.is_purchases
    futile = [
        {"model": name, "attack": each.attack, "filler_size": each.filler_size, "reason": reason}
        for name, model in grid.models.items()
        for each in grid.campaigns
        if each.meets(name) and (reason := _futility(model.clean, each, is_purchases))
    ]
    tables = {
        "model_quality": _quality(sql, grid),
        "futile_attacks": sql.keep("auditing/futile_attacks", futile=futile, results=results),
    }
    return tables | {"worst_cases": sql.keep("auditing/worst_cases", results=results, **tables)}


def _futility(model: Recommender, campaign: Campaign, is_purchases: bool) -> str | None:
    """Why this campaign cannot move this model, whatever the data."""
    if isinstance(model, UserKnn) and campaign.is_flat:
        return "its profiles rate all else alike, so they correlate with nobody"
    if isinstance(model, MostPopular) and campaign.is_nuke and not is_purchases:
        return "the model counts ratings, however low"
    return None


def _list_users(grid: Grid) -> int:
    if not any(isinstance(each.clean, UserKnn) for each in grid.models.values()):
        return MOST_LIST_USERS
    affordable = KNN_LIST_RATINGS // grid.holdout.attacker.training.rows
    return min(max(affordable, FEWEST_LIST_USERS), MOST_LIST_USERS)


def _quality(sql: Executor, grid: Grid) -> Table:
    with sql.throwaway():
        holdout = grid.holdout.within_training(sql, _list_users(grid), "list users")
        training = replace(holdout.training(sql), may_be_empty=True)
        models = {
            name: each.fit(sql, training, each.clean.options) for name, each in grid.models.items()
        }
        return sql.collect(
            "auditing/model_quality",
            "model_quality",
            measures=measure_lists(sql, models, training, holdout.test_ratings),
            baseline=BASELINE,
            models=[
                {"name": name, "is_trivial": each.clean.is_trivial}
                for name, each in grid.models.items()
            ],
        )
