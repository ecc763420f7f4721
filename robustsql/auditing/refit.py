"""The plain way to measure an attack, for any model: fit it again with the fakes."""

from dataclasses import dataclass, replace
from typing import ClassVar

from robustsql.auditing.attacks import Attacker
from robustsql.auditing.panel import Panel
from robustsql.engine import Executor, Table
from robustsql.recommending import Fit, Recommender, Training
from robustsql.recommending.batches import in_batches


class NoShortcutError(Exception):
    """A shortcut gives up on a batch, which is then refitted."""


@dataclass(frozen=True)
class Scenario:
    number: int
    target: int
    profiles: int
    fake_ratings: int
    # How many items, beside the target, its fakes may all hold.
    shared_items: int
    # Scenarios of one family have the same fakes, but for a few items. It is the first's number.
    family: int

    @property
    def shortcut_rows(self) -> int:
        """What its fakes add to a batch where they are only read: a fit holds several copies."""
        return self.fake_ratings // 4


@dataclass(frozen=True)
class Batch:
    """Some scenarios. A group is the fake profiles of one campaign for one target."""

    # (scenario, group_key, target_key, profiles, last_key, family)
    scenarios: Table
    # (group_key, user_key, item_key, points). A scenario has the users up to its `last_key`.
    fakes: Table
    # (scenario, group_key, target_key, user_key, probe_key), one row per scenario and test user.
    trials: Table
    # The fake profiles of its largest scenario, and the fake ratings of its mean one.
    most_profiles: int
    mean_fake_ratings: float
    # Whether any two are of one family.
    has_variants: bool


@dataclass
class Refit:
    """Places targets in the lists of a panel. A subclass gives the same answers with less work.

    Placements are (scenario, target_key, user_key, score, rank), one row per trial.
    """

    # Whether a scenario costs about as much as its fakes, rather than as the whole data.
    is_quick: ClassVar[bool] = False
    # Otherwise, about how many scenarios of a default audit take as long as one fit.
    scenarios_per_fit: ClassVar[int] = 1

    sql: Executor
    fit: Fit
    clean_model: Recommender
    attacker: Attacker
    panel: Panel

    def rows_of(self, scenario: Scenario, is_variant: bool) -> int:
        """What it adds to a batch. It `is_variant` if the batch has one of its family already."""
        return self.attacker.training.rows + scenario.fake_ratings

    def plain(self) -> "Refit":
        return Refit(self.sql, self.fit, self.clean_model, self.attacker, self.panel)

    def clean_scores(self) -> Table:
        return all_scores(self.clean_model, self.panel.probes)

    def clean_placements(self) -> Table:
        trials = self.sql.scratch("auditing/trials", batch=None, pairs=self.panel.pairs)
        return self.placements(trials, self.clean_scores())

    def attacked_placements(self, batch: Batch) -> Table:
        training = self.attacked_training(batch.fakes, batch.scenarios)
        # What the clean model chose from the data, such as its support, stays as it was.
        model = self.fit(self.sql, training, self.clean_model.options)
        return self.placements(batch.trials, self.trial_scores(model, batch.trials))

    def attacked_training(self, fakes: Table, scenarios: Table) -> Training:
        ratings = self.sql.scratch(
            "auditing/attacked_training",
            training=self.attacker.training,
            fakes=fakes,
            batch=scenarios,
        )
        return replace(self.clean_model.training, ratings=ratings, may_be_empty=True)

    def trial_scores(self, model: Recommender, trials: Table) -> Table:
        probes = self.panel.probes
        profiles = self.sql.scratch("auditing/trial_profiles", trials=trials, probes=probes)
        return all_scores(model, profiles)

    def placements(self, trials: Table, scores: Table) -> Table:
        return self.sql.scratch(
            "auditing/placements",
            trials=trials,
            scores=scores,
            predicts_ratings=self.clean_model.predicts_ratings,
        )


def all_scores(model: Recommender, profiles: Table) -> Table:
    sql = model.sql
    scores = sql.scratch("auditing/scores")

    def add_scores(some: Table) -> Table:
        return sql.append(scores, "auditing/new_scores", scores=model.score(some))

    return in_batches(sql, profiles, model.load(), "scoring", add_scores)
