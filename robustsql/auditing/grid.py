"""Runs every model against every attack."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from robustsql.auditing.attacks import Campaign
from robustsql.auditing.holdout import Holdout
from robustsql.auditing.measuring import AuditedModel, Experiment, Meter, draw_experiment
from robustsql.auditing.panel import make_panel
from robustsql.engine import Executor, Table
from robustsql.engine.batches import chunks
from robustsql.errors import RobustSQLError
from robustsql.recommending import Fit, ModelOptions, Recommender

PAIRS_PER_PANEL = 5_000


@dataclass(frozen=True)
class Grid:
    """Made by `plan_grid`."""

    holdout: Holdout
    campaigns: Sequence[Campaign]
    # By the name that the results give them.
    models: Mapping[str, Fit]
    options: ModelOptions
    always_refits: bool
    # What the search for tailored attacks tried, if there was one.
    tailored_designs: Table | None = None

    def cells_of(self, model: str) -> int:
        """A cell is one model in one scenario."""
        return sum(len(c.targets) * len(c.sizes) for c in self.campaigns if c.meets(model))

    def fitted(self, sql: Executor, model: str) -> AuditedModel:
        fit = self.models[model]
        clean = fit(sql, self.holdout.training(sql), self.options)
        return AuditedModel(model, fit, clean, self.always_refits)


@dataclass(frozen=True)
class ModelTraits:
    """What outlasts a clean model's tables."""

    kind: type[Recommender]
    # With what the model chose from the data filled in.
    options: ModelOptions
    is_trivial: bool


@dataclass(frozen=True)
class Measured:
    experiment: Experiment
    traits: Mapping[str, ModelTraits]


def run_grid(sql: Executor, grid: Grid, earlier: Table | None = None) -> Measured:
    """Measure every cell, except those among the `earlier` outcomes of the same grid."""
    experiment = draw_experiment(sql, grid.holdout.attacker, grid.campaigns)
    if earlier:
        sql.append(experiment.outcomes, "auditing/earlier_outcomes", earlier=earlier)
    with sql.throwaway():
        models = [grid.fitted(sql, name) for name in grid.models]
        with sql.progress("cells", sum(map(grid.cells_of, grid.models))) as advance:
            for model in models:
                _measure(sql, grid, experiment, model, advance)
    traits = {
        each.name: ModelTraits(type(each.clean), each.clean.options, each.clean.is_trivial)
        for each in models
    }
    return Measured(experiment, traits)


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
