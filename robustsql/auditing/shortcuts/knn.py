"""Attacks kNN without refitting it.

A fake changes neither a real user's similarity nor their mean. So each probe's real neighbors
are found once, and an attack only swaps fakes into the seats of the items that they rate.
"""

import math
from dataclasses import dataclass

from robustsql.auditing.refit import Batch, Refit
from robustsql.engine import Table
from robustsql.recommending.batches import in_batches
from robustsql.recommending.models.knn import UserKnn, user_neighborhood
from robustsql.recommending.models.neighborhood import Neighborhood

# Test users times the fake ratings of their scenarios. About a fifth of these contest a seat.
MEETINGS_PER_PART = 10_000_000


@dataclass
class KnnShortcut(Refit):
    is_quick = True

    clean_model: UserKnn

    def __post_init__(self) -> None:
        sql, probes, real = self.sql, self.panel.probes, self.clean_model.neighborhood
        self.shared = {
            "scale": real.scale,
            "size": real.nearness.size,
            "shrinkage": real.nearness.shrinkage,
            "probes": probes,
        }
        empty = sql.scratch("auditing/shortcuts/knn/no_seats", "seats")

        def add_seats(some: Table) -> Table:
            neighbors = real.neighbors(some)
            return sql.append(
                empty, "auditing/shortcuts/knn/seats", neighbors=neighbors, **self.shared
            )

        self.seats = in_batches(sql, probes, real.load(), "neighbors", add_seats)
        self.means = sql.scratch(
            "auditing/shortcuts/knn/means", probes=probes, unit=real.scale.unit
        )
        self.tallies = sql.scratch(
            "auditing/shortcuts/knn/tallies", seats=self.seats, means=self.means, **self.shared
        )

    @property
    def rows_per_scenario(self) -> int:
        return 0

    def clean_scores(self) -> Table:
        return self.tallies

    def attacked_placements(self, batch: Batch) -> Table:
        sql, training = self.sql, self.clean_model.training
        ratings = sql.scratch_view("auditing/group_fakes", fakes=batch.fakes)
        fakes = user_neighborhood(sql, ratings, training.scale, self.clean_model.options)
        raters = sql.scratch("auditing/shortcuts/knn/fake_raters", fake_ratings=fakes.peer_ratings)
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
                placements = sql.append(
                    placements,
                    "auditing/shortcuts/knn/placements",
                    trials=trials,
                    changes=self._changes(batch, trials, fakes, raters),
                    tallies=self.tallies,
                )
        return placements

    def _changes(self, batch: Batch, trials: Table, fakes: Neighborhood, raters: Table) -> Table:
        sql = self.sql
        profiles = sql.scratch("auditing/shortcuts/knn/target_probes", trials=trials, **self.shared)
        active = fakes.active_ratings(profiles)
        contenders = sql.scratch(
            "auditing/shortcuts/knn/contenders",
            active=active,
            similarities=fakes.similarities(active),
            fake_raters=raters,
            tallies=self.tallies,
            **self.shared,
        )
        return sql.scratch(
            "auditing/shortcuts/knn/changes",
            contenders=contenders,
            batch=batch.scenarios,
            trials=trials,
            seats=self.seats,
            tallies=self.tallies,
            means=self.means,
            **self.shared,
        )
