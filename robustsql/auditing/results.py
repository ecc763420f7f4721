"""Turns outcomes into the tables that users read."""

from robustsql.auditing.grid import Grid
from robustsql.auditing.measuring import Experiment
from robustsql.data.new_users import fake_users
from robustsql.engine import Executor, Table


def publish(sql: Executor, grid: Grid, tables: Experiment, top: int) -> dict[str, Table]:
    """Make attack_profiles, hits, target_results and results, and return the last three by name."""
    ratings = grid.holdout.attacker.ratings
    most_profiles = max(campaign.most_profiles for campaign in grid.campaigns)
    sql.view(
        "auditing/attack_profiles",
        fake_ratings=tables.fake_ratings,
        scenarios=tables.scenarios,
        fake_users=fake_users(sql, ratings.users, most_profiles),
        items=ratings.items,
        unit=ratings.scale.unit,
    )
    hits = sql.view(
        "auditing/hits",
        outcomes=tables.outcomes,
        scenarios=tables.scenarios,
        items=ratings.items,
        users=ratings.users,
        top=top,
    )
    shared = {"hits": hits, "item_count": ratings.items.rows}
    by_target = sql.keep("auditing/target_results", **shared)
    intervals = sql.scratch("auditing/intervals", hits=hits)
    results = sql.keep("auditing/results", intervals=intervals, **shared)
    return {"hits": hits, "target_results": by_target, "results": results}
