"""Runs every model against every attack."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from robustsql.auditing.attacks import Campaign
from robustsql.auditing.holdout import Holdout
from robustsql.auditing.measuring import AuditedModel, Experiment, Meter, draw_experiment
from robustsql.auditing.panel import make_panel
from robustsql.engine import Executor, Table
from robustsql.engine.batches import chunks
from robustsql.errors import RobustSQLError
from robustsql.recommending import Fit, ModelOptions

# The default targets times the default test users of purchases. Each panel fits its families anew.
PAIRS_PER_PANEL = 10_000


@dataclass(frozen=True)
class Grid:
    """Made by `plan_grid`."""

    holdout: Holdout
    campaigns: Sequence[Campaign]
    # By the name that the results give them.
    models: Mapping[str, AuditedModel]
    # What the search for tailored attacks tried, if there was one.
    tailored_designs: Table | None = None

    def cells_of(self, model: str) -> int:
        """A cell is one model in one scenario."""
        return sum(len(c.targets) * len(c.sizes) for c in self.campaigns if c.meets(model))


def clean_models(
    sql: Executor,
    holdout: Holdout,
    fits: Mapping[str, Fit],
    options: ModelOptions,
    always_refits: bool,
) -> dict[str, AuditedModel]:
    """Fit each with no fakes. A model that cannot be is refused here, before the long work."""
    models = {}
    with sql.as_scratch():
        for name, fit in fits.items():
            started = time.perf_counter()
            clean = fit(sql, holdout.training(sql), options)
            seconds = time.perf_counter() - started
            models[name] = AuditedModel(name, fit, clean, always_refits, seconds)
    return models


def run_grid(sql: Executor, grid: Grid, earlier: Table | None = None) -> Experiment:
    """Measure every cell, except those among the `earlier` outcomes of the same grid."""
    experiment = draw_experiment(sql, grid.holdout.attacker, grid.campaigns)
    if earlier:
        sql.append(experiment.outcomes, "auditing/earlier_outcomes", earlier=earlier)
    with sql.progress("cells", sum(map(grid.cells_of, grid.models))) as advance:
        for model in grid.models.values():
            _measure(sql, grid, experiment, model, advance)
    return experiment


def _measure(
    sql: Executor,
    grid: Grid,
    experiment: Experiment,
    model: AuditedModel,
    advance: Callable[[], None],
) -> None:
    holdout, pending = grid.holdout, experiment.pending(sql, model.name)
    for _ in range(grid.cells_of(model.name) - len(pending)):
        advance()
    targets = sorted({scenario.target for scenario in pending})
    for some in chunks(targets, PAIRS_PER_PANEL // holdout.test_users.rows):
        with sql.throwaway():
            panel = make_panel(sql, holdout, grid.campaigns, some)
            meter = Meter(sql, model, holdout.attacker, panel)
            if not sql.value("auditing/longest_list", placements=meter.clean_placements):
                raise RobustSQLError(
                    f"The {model.name} model recommends nothing to any test user, so it would "
                    "only seem robust. Lower its thresholds (--min-support, --min-similarity), or "
                    "raise --test-users."
                )
            meter.measure(experiment, [each for each in pending if each.target in some], advance)
