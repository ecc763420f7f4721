"""The plain way to measure an attack, for any model: fit it again with the fakes."""

from dataclasses import dataclass, replace

from robustsql.auditing.attacks import Attacker, Campaign
from robustsql.auditing.panel import Panel
from robustsql.engine import Executor, Table
from robustsql.recommending import Fit, Recommender
from robustsql.recommending.batches import in_batches

RATINGS_PER_BATCH = 2_000_000


class NoShortcutError(Exception):
    """A shortcut gives up on a batch, which is then refitted."""


@dataclass(frozen=True)
class Batch:
    """Some scenarios of one campaign."""

    # (scenario, target_key, profiles, last_key)
    scenarios: Table
    # (target_key, user_key, item_key, points). A scenario has the users up to its `last_key`.
    fakes: Table
    # (scenario, target_key, user_key, probe_key), one row per scenario and test user.
    trials: Table


@dataclass
class Refit:
    """Places targets in the lists of a panel. A subclass gives the same answers with less work.

    Placements are (scenario, target_key, user_key, score, rank), one row per trial.
    """

    sql: Executor
    fit: Fit
    clean_model: Recommender
    attacker: Attacker
    campaign: Campaign
    panel: Panel

    @property
    def batch_size(self) -> int:
        """How many scenarios to take at once."""
        ratings = self.attacker.training.rows + self.campaign.ratings_per_target
        return RATINGS_PER_BATCH // ratings

    @property
    def scenarios_whose_fakes_fit(self) -> int:
        """The batch of a shortcut, which holds the real ratings once, and a target's fakes once."""
        targets = max(1, RATINGS_PER_BATCH // self.campaign.ratings_per_target)
        return targets * len(self.campaign.sizes)

    def plain(self) -> "Refit":
        return Refit(self.sql, self.fit, self.clean_model, self.attacker, self.campaign, self.panel)

    def clean_scores(self) -> Table:
        return self.scores(self.clean_model, self.panel.probes)

    def clean_placements(self) -> Table:
        trials = self.sql.scratch("auditing/trials", batch=None, pairs=self.panel.pairs)
        return self.placements(trials, self.clean_scores())

    def attacked_placements(self, batch: Batch) -> Table:
        sql, clean = self.sql, self.clean_model
        ratings = sql.scratch(
            "auditing/attacked_training",
            training=self.attacker.training,
            fakes=batch.fakes,
            batch=batch.scenarios,
        )
        training = replace(clean.training, ratings=ratings, may_be_empty=True)
        model = self.fit(sql, training, clean.options)
        profiles = sql.scratch(
            "auditing/trial_profiles", trials=batch.trials, probes=self.panel.probes
        )
        return self.placements(batch.trials, self.scores(model, profiles))

    def scores(self, model: Recommender, profiles: Table) -> Table:
        sql = self.sql
        scores = sql.scratch("auditing/scores")

        def add_scores(some: Table) -> Table:
            return sql.append(scores, "auditing/new_scores", scores=model.score(some))

        return in_batches(sql, profiles, model.load(), "scoring", add_scores)

    def placements(self, trials: Table, scores: Table) -> Table:
        return self.sql.scratch(
            "auditing/placements",
            trials=trials,
            scores=scores,
            predicts_ratings=self.clean_model.predicts_ratings,
        )
