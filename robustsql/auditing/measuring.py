"""Measures scenarios, each one target under one attack of one size, in batches."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from robustsql.auditing.attacks import Attacker, Campaign
from robustsql.auditing.panel import Panel
from robustsql.auditing.refit import Batch, NoShortcutError, Refit, Scenario
from robustsql.auditing.shortcuts import shortcut_for
from robustsql.auditing.shortcuts.rules import RuleShortcut
from robustsql.engine import Executor, Table
from robustsql.engine.batches import chunks
from robustsql.recommending import Fit, Recommender

RATINGS_PER_BATCH = 2_000_000


@dataclass(frozen=True)
class Experiment:
    """Campaigns, and their tables by keys. The templates of the same names describe them."""

    campaigns: Sequence[Campaign]
    scenarios: Table
    fake_ratings: Table
    outcomes: Table

    def pending(self, sql: Executor, model: str) -> list[Scenario]:
        rows = sql.rows(
            "auditing/pending_scenarios",
            scenarios=self.scenarios,
            outcomes=self.outcomes,
            model=model,
        )
        scenarios = []
        firsts: dict[tuple[int, int], int] = {}
        for number, place, target, profiles in rows:
            campaign = self.campaigns[place - 1]
            first = firsts.setdefault((place, profiles), number)
            family = first if campaign.shares_fillers else number
            fake_ratings = profiles * campaign.ratings_per_profile
            scenarios.append(
                Scenario(number, target, profiles, fake_ratings, campaign.shared_items, family)
            )
        return scenarios


def draw_experiment(sql: Executor, attacker: Attacker, campaigns: Sequence[Campaign]) -> Experiment:
    """Draw the fake profiles. There are no outcomes yet."""
    plans = [
        {
            "attack": each.attack,
            "model": each.model,
            "intent": "nuke" if each.is_nuke else "push",
            "aims_at_segment": each.segment is not None,
            "filler_size": each.filler_size,
            "targets": each.targets,
            "attack_sizes": tuple(each.sizes),
            "profile_counts": tuple(each.sizes.values()),
        }
        for each in campaigns
    ]
    outcomes = sql.keep("auditing/outcomes")
    last_real_key = attacker.ratings.users.rows
    scenarios = sql.keep("auditing/scenarios", plans=plans, last_real_key=last_real_key)
    fakes = sql.keep("auditing/fake_ratings")
    for number, campaign in enumerate(campaigns, start=1):
        for targets in chunks(campaign.targets, RATINGS_PER_BATCH // campaign.ratings_per_target):
            with sql.throwaway():
                drawn = campaign.fake_ratings(sql, targets)
                fakes = sql.append(fakes, "auditing/new_fakes", campaign=number, drawn=drawn)
    return Experiment(campaigns, scenarios, fakes, outcomes)


@dataclass(frozen=True)
class AuditedModel:
    name: str
    fit: Fit
    # Fitted on the attacker's training users, with no fakes.
    clean: Recommender
    always_refits: bool
    fit_seconds: float


class Meter:
    """Measures one model on one panel. What no attack changes is worked out once."""

    def __init__(
        self, sql: Executor, model: AuditedModel, attacker: Attacker, panel: Panel
    ) -> None:
        method = Refit if model.always_refits else shortcut_for(model.fit, model.clean)
        if method is RuleShortcut and not sql.abilities.has_bit_strings:
            # It holds users in bit strings. A refit gives the same answer.
            method = Refit
        self.sql, self.model = sql, model.name
        self.method = method(sql, model.fit, model.clean, attacker, panel)
        self.clean_placements = self.method.clean_placements()

    def measure(
        self,
        experiment: Experiment,
        scenarios: Sequence[Scenario],
        advance: Callable[[], None],
        method: Refit | None = None,
    ) -> None:
        """Add the outcomes of these scenarios to the experiment's."""
        sql, method = self.sql, method or self.method
        for some in _batches(scenarios, method):
            with sql.throwaway():
                try:
                    attacked = method.attacked_placements(self._batch(experiment, some))
                except NoShortcutError:
                    self.measure(experiment, some, advance, method.plain())
                    continue
                # One insert a batch: a cell is saved whole or not at all, so a run can resume.
                sql.append(
                    experiment.outcomes,
                    "auditing/new_outcomes",
                    model=self.model,
                    attacked=attacked,
                    clean=self.clean_placements,
                )
            for _ in some:
                advance()

    def _batch(self, experiment: Experiment, scenarios: Sequence[Scenario]) -> Batch:
        sql, families = self.sql, [each.family for each in scenarios]
        batch = sql.scratch(
            "auditing/batch_scenarios",
            scenarios=experiment.scenarios,
            numbers=[each.number for each in scenarios],
            families=families,
        )
        return Batch(
            batch,
            sql.scratch("auditing/batch_fakes", fake_ratings=experiment.fake_ratings, batch=batch),
            sql.scratch("auditing/trials", batch=batch, pairs=self.method.panel.pairs),
            most_profiles=max(each.profiles for each in scenarios),
            mean_fake_ratings=sum(each.fake_ratings for each in scenarios) / len(scenarios),
            has_variants=len(set(families)) < len(families),
        )


def _batches(scenarios: Sequence[Scenario], method: Refit) -> Iterator[list[Scenario]]:
    if method.scenarios_per_fit > 1:
        scenarios = sorted(scenarios, key=lambda each: each.family)
    batch: list[Scenario] = []
    rows = 0
    for scenario in scenarios:
        is_variant = bool(batch) and batch[-1].family == scenario.family
        added = method.rows_of(scenario, is_variant)
        if batch and rows + added > RATINGS_PER_BATCH:
            yield batch
            batch, rows, added = [], 0, method.rows_of(scenario, is_variant=False)
        batch.append(scenario)
        rows += added
    if batch:
        yield batch
