"""Runs every model against every attack, in batches that bound memory."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from robustsql.auditing.attacks import Campaign
from robustsql.auditing.holdout import Holdout
from robustsql.auditing.options import MAX_TRIALS
from robustsql.auditing.panel import seat_panel
from robustsql.auditing.refit import RATINGS_PER_BATCH, Batch, NoShortcutError, Refit
from robustsql.auditing.shortcuts.knn import KnnShortcut
from robustsql.auditing.shortcuts.rules import RuleShortcut
from robustsql.engine import Executor, Table
from robustsql.engine.batches import chunks
from robustsql.errors import RobustSQLError
from robustsql.recommending import Fit, ModelOptions, Recommender, Training
from robustsql.recommending.models.knn import UserKnn
from robustsql.recommending.models.rules import RuleRecommender

PAIRS_PER_PANEL = 5_000
# Each mirrors one class exactly. A subclass, or a function that wraps a model, is refitted.
SHORTCUTS: dict[Fit, type[Refit]] = {UserKnn: KnnShortcut, RuleRecommender: RuleShortcut}


@dataclass(frozen=True)
class Grid:
    holdout: Holdout
    campaigns: Sequence[Campaign]
    # By the name that the results give them.
    models: Mapping[str, Fit]
    options: ModelOptions
    always_refits: bool = False
    max_trials: int = MAX_TRIALS

    @property
    def cells(self) -> int:
        """A cell is one model in one scenario: one target, under one attack of one size."""
        return len(self.models) * sum(len(c.targets) * len(c.sizes) for c in self.campaigns)


@dataclass(frozen=True)
class Outcomes:
    """Kept tables, by keys. Their templates, of the same names, describe them."""

    scenarios: Table
    fake_ratings: Table
    outcomes: Table


def run_grid(sql: Executor, grid: Grid, earlier: Table | None = None) -> Outcomes:
    """Measure every cell, except those among the `earlier` outcomes of the same grid."""
    _check_size(grid)
    outcomes = sql.keep("auditing/outcomes")
    if earlier:
        outcomes = sql.append(outcomes, "auditing/earlier_outcomes", earlier=earlier)
    scenarios = _scenarios(sql, grid)
    fake_ratings = sql.keep("auditing/fake_ratings")
    with sql.throwaway():
        # First, so that a model that cannot be fitted is refused before the long work.
        clean_models = _clean_models(sql, grid)
        tables = Outcomes(scenarios, _draw_fakes(sql, grid, fake_ratings), outcomes)
        with sql.progress("cells", grid.cells) as advance:
            for number, campaign in enumerate(grid.campaigns, start=1):
                for name, model in clean_models.items():
                    _Cells(sql, grid, tables, number, campaign, name, model, advance).measure()
    return tables


def _check_size(grid: Grid) -> None:
    trials = grid.cells * grid.holdout.test_users.rows
    if trials > grid.max_trials:
        raise RobustSQLError(
            f"This audit has {trials:,} trials, and the limit is {grid.max_trials:,}. Lower "
            "--targets or --test-users, give fewer models and attacks, or raise --max-trials."
        )


def _scenarios(sql: Executor, grid: Grid) -> Table:
    plans = [
        {
            "attack": each.attack,
            "intent": "nuke" if each.is_nuke else "push",
            "filler_size": each.filler_size,
            "targets": each.targets,
            "attack_sizes": tuple(each.sizes),
            "profile_counts": tuple(each.sizes.values()),
        }
        for each in grid.campaigns
    ]
    last_real_key = grid.holdout.attacker.ratings.users.rows
    return sql.keep("auditing/scenarios", plans=plans, last_real_key=last_real_key)


def _clean_models(sql: Executor, grid: Grid) -> dict[str, Recommender]:
    attacker = grid.holdout.attacker
    ratings = sql.scratch_view("data/training_ratings", ratings=attacker.training)
    training = Training(ratings, attacker.ratings.scale, attacker.seed)
    return {name: fit(sql, training, grid.options) for name, fit in grid.models.items()}


def _draw_fakes(sql: Executor, grid: Grid, table: Table) -> Table:
    for number, campaign in enumerate(grid.campaigns, start=1):
        for targets in chunks(campaign.targets, RATINGS_PER_BATCH // campaign.ratings_per_target):
            with sql.throwaway():
                drawn = campaign.fake_ratings(sql, targets)
                table = sql.append(table, "auditing/new_fakes", campaign=number, drawn=drawn)
    return table


@dataclass(frozen=True)
class _Cells:
    """The cells of one model under one campaign."""

    sql: Executor
    grid: Grid
    tables: Outcomes
    campaign_number: int
    campaign: Campaign
    model: str
    clean_model: Recommender
    advance: Callable[[], None]

    def measure(self) -> None:
        sql, grid, attacker = self.sql, self.grid, self.grid.holdout.attacker
        target_of = self._pending()
        self._advance_by(len(self.campaign.targets) * len(self.campaign.sizes) - len(target_of))
        if not target_of:
            return
        fit = grid.models[self.model]
        method = Refit if grid.always_refits else SHORTCUTS.get(fit, Refit)
        if method is RuleShortcut and not sql.abilities.has_bit_strings:
            # It holds users in bit strings. A refit gives the same answer.
            method = Refit
        targets = sorted(set(target_of.values()))
        for some in chunks(targets, PAIRS_PER_PANEL // grid.holdout.test_users.rows):
            with sql.throwaway():
                panel = seat_panel(sql, grid.holdout, self.campaign, some)
                self._measure_panel(
                    method(sql, fit, self.clean_model, attacker, self.campaign, panel),
                    [each for each, target in target_of.items() if target in some],
                )

    def _pending(self) -> dict[int, int]:
        """The target of each scenario that is still to be measured."""
        return dict(
            self.sql.rows(
                "auditing/pending_scenarios",
                scenarios=self.tables.scenarios,
                outcomes=self.tables.outcomes,
                campaign_number=self.campaign_number,
                model=self.model,
            )
        )

    def _measure_panel(self, method: Refit, scenarios: list[int]) -> None:
        sql = self.sql
        clean = method.clean_placements()
        if not sql.value("auditing/longest_list", placements=clean):
            raise RobustSQLError(
                f"The {self.model} model recommends nothing to any test user, so it would only "
                "seem robust. Lower its thresholds (--min-support, --min-similarity), or raise "
                "--test-users."
            )
        self._measure_batches(method, scenarios, clean)

    def _measure_batches(self, method: Refit, scenarios: Sequence[int], clean: Table) -> None:
        sql = self.sql
        for numbers in chunks(scenarios, method.batch_size):
            with sql.throwaway():
                try:
                    attacked = method.attacked_placements(self._batch(numbers, method.panel.pairs))
                except NoShortcutError:
                    self._measure_batches(method.plain(), numbers, clean)
                    continue
                # One insert a batch: a cell is saved whole or not at all, so a run can resume.
                sql.append(
                    self.tables.outcomes,
                    "auditing/new_outcomes",
                    model=self.model,
                    attacked=attacked,
                    clean=clean,
                )
            self._advance_by(len(numbers))

    def _batch(self, numbers: Sequence[int], pairs: Table) -> Batch:
        sql, tables = self.sql, self.tables
        batch = sql.scratch("auditing/batch_scenarios", scenarios=tables.scenarios, numbers=numbers)
        fakes = sql.scratch(
            "auditing/batch_fakes",
            fake_ratings=tables.fake_ratings,
            campaign_number=self.campaign_number,
            batch=batch,
        )
        return Batch(batch, fakes, sql.scratch("auditing/trials", batch=batch, pairs=pairs))

    def _advance_by(self, cells: int) -> None:
        for _ in range(cells):
            self.advance()
