"""Builds the grid of an experiment, at a size that finishes in minutes unless told otherwise."""

import logging
import math
import time
from collections.abc import Mapping
from dataclasses import replace

from robustsql.auditing.attacks import TAILORED, Attacker, Campaign, Planner
from robustsql.auditing.attacks.planning import filler_counts
from robustsql.auditing.grid import Grid, clean_models
from robustsql.auditing.holdout import Holdout, hold_out
from robustsql.auditing.measuring import AuditedModel
from robustsql.auditing.options import ExperimentOptions
from robustsql.auditing.refit import Refit, all_scores
from robustsql.auditing.shortcuts import shortcut_for
from robustsql.auditing.tailoring import tailor
from robustsql.data.ratings import Ratings
from robustsql.engine import Executor
from robustsql.errors import RobustSQLError
from robustsql.printable import counted
from robustsql.recommending import Fit

# The paper's number, and the fewest of which an interval says anything.
MOST_TARGETS = 50
FEWEST_TARGETS = 5
# The rows that one model's scenarios may take in all: some minutes of work. The budget is in rows
# and not in seconds, so that a slower machine gives the same answer.
ROWS_PER_MODEL = 30_000_000
# A pair of items is far less work than a rating.
PAIRS_PER_ROW = 100
# However small the data, each fit has a cost of its own.
MOST_FITS = 120
# The scenarios of a search: enough to try each starting design, and past which it gains little.
SMALLEST_SEARCH = 30
LARGEST_SEARCH = 300


def plan_grid(
    sql: Executor,
    ratings: Ratings,
    options: ExperimentOptions,
    models: Mapping[str, Fit],
    seed: int,
    *,
    default_targets: int | None = None,
    runs_per_cell: int = 1,
) -> Grid:
    """Set test users aside, choose targets, and search for the attacks that are to be tailored.

    `runs_per_cell` is how often the caller will run the grid, for the estimate of the time.
    """
    holdout = hold_out(sql, ratings, options, seed)
    attacker, is_nuke = holdout.attacker, options.intent == "nuke"
    grid = Grid(holdout, (), clean_models(sql, holdout, models, options, options.refit))
    budgets = {name: _scenario_budget(attacker, options, grid.models[name]) for name in models}
    default_targets = default_targets or _affordable_targets(options, min(budgets.values()))
    planner = Planner(sql, attacker, options, default_targets)
    grid = replace(grid, campaigns=planner.campaigns())
    targets = planner.targets(is_nuke) if TAILORED in options.attack_names else ()
    cells = {name: grid.cells_of(name) + len(targets) * len(options.attack_size) for name in models}
    _check_size(sum(cells.values()) * holdout.test_users.rows, options.max_trials)
    searches = {name: _search_budget(options, each) for name, each in budgets.items() if targets}
    for name, model in grid.models.items():
        scenarios = cells[name] * runs_per_cell + searches.get(name, 0)
        _announce_time(sql, holdout, model, scenarios, options)
    for name, budget in searches.items():
        found = tailor(sql, grid, name, options, targets, budget)
        campaigns = [*grid.campaigns, found.campaign]
        grid = replace(grid, campaigns=campaigns, tailored_designs=found.keep(sql))
    planner.check_size(sum(len(each.targets) * each.ratings_per_target for each in grid.campaigns))
    return grid


def with_models(
    sql: Executor, grid: Grid, models: Mapping[str, Fit], options: ExperimentOptions
) -> Grid:
    """The same experiment on other models of the same names.

    A design that was tailored to one model says little of another, so each is searched for anew.
    """
    fitted = clean_models(sql, grid.holdout, models, options, options.refit)
    grid = replace(grid, models=fitted, tailored_designs=None)
    campaigns: list[Campaign] = []
    for campaign in grid.campaigns:
        if name := campaign.model:
            scenarios = _scenario_budget(grid.holdout.attacker, options, fitted[name])
            budget = _search_budget(options, scenarios)
            campaigns.append(tailor(sql, grid, name, options, campaign.targets, budget).campaign)
        else:
            campaigns.append(campaign)
    return replace(grid, campaigns=campaigns)


def _scenario_budget(attacker: Attacker, options: ExperimentOptions, model: AuditedModel) -> int:
    """It does not depend on --refit or on the engine, which change no answer."""
    shortcut = shortcut_for(model.fit, model.clean)
    profiles = max(attacker.sizes(options.attack_size).values())
    fake_ratings = profiles * (1 + max(filler_counts(attacker, options).values()))
    if shortcut.is_quick:
        return ROWS_PER_MODEL // fake_ratings
    rows = attacker.training.rows
    if model.clean.counts_pairs:
        pairs: int = model.clean.sql.value("auditing/pair_count", training=attacker.training)
        rows += pairs // PAIRS_PER_ROW
    fits = min(MOST_FITS, ROWS_PER_MODEL // rows)
    return fits * (shortcut.scenarios_per_fit if options.shares_fillers else 1)


def _search_budget(options: ExperimentOptions, scenarios: int) -> int:
    return options.search_budget or min(max(scenarios, SMALLEST_SEARCH), LARGEST_SEARCH)


def _affordable_targets(options: ExperimentOptions, budget: int) -> int:
    """Every model meets the same targets. More sizes take more time, and cost no targets."""
    attacks = max(1, len(options.attack_names))
    return min(max(budget // attacks, FEWEST_TARGETS), MOST_TARGETS)


def _check_size(trials: int, limit: int) -> None:
    if trials > limit:
        raise RobustSQLError(
            f"This audit has {trials:,} trials, and the limit is {limit:,}. Lower "
            "--targets or --test-users, give fewer models and attacks, or raise --max-trials."
        )


def _announce_time(
    sql: Executor, holdout: Holdout, model: AuditedModel, scenarios: int, options: ExperimentOptions
) -> None:
    """Logged, because a note is read only when the wait is over."""
    method = Refit if model.always_refits else shortcut_for(model.fit, model.clean)
    if method.is_quick:
        return
    with sql.throwaway():
        started = time.perf_counter()
        profiles = sql.scratch_view("data/training_ratings", ratings=holdout.test_ratings)
        all_scores(model.clean, profiles)
        seconds_each = model.fit_seconds + time.perf_counter() - started
    per_fit = method.scenarios_per_fit if options.shares_fillers else 1
    fits = math.ceil(scenarios / per_fit)
    seconds = fits * seconds_each
    count, unit = (seconds / 60, "minute") if seconds > 90 else (seconds, "second")
    logging.getLogger("robustsql").warning(
        "The %s model is fitted again for each attack%s %s, which should take about %s. Fewer "
        "targets or attacks take less.",
        model.name,
        " on a target: up to" if per_fit == 1 else ": as much work as",
        counted(fits, "fit"),
        counted(max(1, round(count)), unit),
    )
