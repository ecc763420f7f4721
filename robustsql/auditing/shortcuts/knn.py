"""Attacks kNN without refitting it.

A fake changes neither a real user's similarity nor their mean. So each probe's real neighbors
are found once, and an attack only swaps fakes in among the neighbors of the items that they rate.
The target is scored first, and then only the items that could still outrank it.
"""

import math
from dataclasses import dataclass

from robustsql.auditing.refit import Batch, Refit, Scenario
from robustsql.engine import Table
from robustsql.recommending.batches import in_batches
from robustsql.recommending.models.knn import UserKnn, user_neighborhood
from robustsql.recommending.models.neighborhood import Neighborhood

# Test users times the fake ratings of their scenarios: the most rows that a step can have.
MEETINGS_PER_PART = 20_000_000


@dataclass
class KnnShortcut(Refit):
    is_quick = True

    clean_model: UserKnn

    def __post_init__(self) -> None:
        sql, probes, real = self.sql, self.panel.probes, self.clean_model.neighborhood
        self.shared: dict[str, object] = {
            "scale": real.scale,
            "size": real.nearness.size,
            "shrinkage": real.nearness.shrinkage,
            "has_only_positive_weights": real.nearness.min_similarity >= 0,
            "probes": probes,
        }
        empty = sql.scratch("auditing/shortcuts/knn/no_neighbors", "real_neighbors")

        def add_neighbors(some: Table) -> Table:
            return sql.append(
                empty,
                "auditing/shortcuts/knn/real_neighbors",
                neighbors=real.neighbors(some),
                **self.shared,
            )

        self.shared["real_neighbors"] = in_batches(
            sql, probes, real.load(), "neighbors", add_neighbors
        )
        self.shared["means"] = sql.scratch(
            "auditing/shortcuts/knn/means", probes=probes, unit=real.scale.unit
        )
        self.tallies = self.shared["tallies"] = sql.scratch(
            "auditing/shortcuts/knn/tallies", **self.shared
        )

    def rows_of(self, scenario: Scenario, is_variant: bool) -> int:
        return scenario.fake_ratings

    def clean_scores(self) -> Table:
        return self.tallies

    def attacked_placements(self, batch: Batch) -> Table:
        sql, training = self.sql, self.clean_model.training
        ratings = sql.scratch_view("auditing/group_fakes", fakes=batch.fakes)
        fakes = user_neighborhood(sql, ratings, training.scale, self.clean_model.options)
        shared = self.shared | {"batch": batch.scenarios}
        shared["fake_raters"] = sql.scratch(
            "auditing/shortcuts/knn/fake_raters", fake_ratings=fakes.peer_ratings, **shared
        )
        shared["fake_items"] = sql.scratch("auditing/shortcuts/knn/fake_items", **shared)
        parts = math.ceil(batch.trials.rows * batch.mean_fake_ratings / MEETINGS_PER_PART)
        placements = sql.scratch("auditing/shortcuts/knn/no_placements", "placements")
        for part in range(1, parts + 1):
            with sql.throwaway():
                trials = sql.scratch(
                    "auditing/shortcuts/knn/some_trials",
                    trials=batch.trials,
                    parts=parts,
                    part=part,
                )
                placements = self._place(placements, fakes, shared | {"trials": trials})
        return placements

    def _place(self, placements: Table, fakes: Neighborhood, shared: dict[str, object]) -> Table:
        sql = self.sql
        active = fakes.active_ratings(sql.scratch("auditing/shortcuts/knn/target_probes", **shared))
        shared["similar_fakes"] = sql.scratch(
            "auditing/shortcuts/knn/similar_fakes",
            active=active,
            similarities=fakes.similarities(active),
            peers=fakes.peers,
        )

        def changes_of(template: str) -> Table:
            with sql.joins_as_written():
                open_items = sql.scratch(template, **shared)
                contenders = sql.scratch(
                    "auditing/shortcuts/knn/contenders", open_items=open_items, **shared
                )
            return sql.scratch("auditing/shortcuts/knn/changes", contenders=contenders, **shared)

        shared["scored"] = sql.scratch(
            "auditing/shortcuts/knn/target_scores",
            changes=changes_of("auditing/shortcuts/knn/open_targets"),
            **shared,
        )
        changes = changes_of("auditing/shortcuts/knn/open_rivals")
        return sql.append(
            placements, "auditing/shortcuts/knn/placements", changes=changes, **shared
        )
