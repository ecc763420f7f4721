"""Attacks slim by solving again only the equations that an attack changes, and a probe can feel.

That saves most where the catalogue is large and the fakes hold few items. Pairs are still counted
for each scenario, since a fake's items move in the ranking of every item's neighbors.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from robustsql.auditing.refit import Batch, Refit
from robustsql.engine import Table
from robustsql.recommending import Recommender, Training
from robustsql.recommending.models.slim import Slim


class _AttackedSlim(Slim):
    def __init__(
        self, clean: Slim, training: Training, systems: Callable[[Slim, Table], Table]
    ) -> None:
        self._clean = clean
        self._systems = systems
        super().__init__(clean.sql, training, clean.options)

    def with_known(self, solved: Table) -> Table:
        return self.sql.append(
            solved,
            "auditing/shortcuts/slim/clean_weights",
            weights=self._clean.weights,
            systems=self._systems(self, self.neighborhoods),
        )

    def to_solve(self, neighborhoods: Table) -> Table:
        return self.sql.scratch(
            "auditing/shortcuts/slim/changed_neighborhoods",
            neighborhoods=neighborhoods,
            systems=self._systems(self, neighborhoods),
        )


@dataclass
class SlimShortcut(Refit):
    clean_model: Slim

    def __post_init__(self) -> None:
        clean = self.clean_model
        self.clean_members = self.sql.scratch(
            "auditing/shortcuts/slim/members", neighborhoods=clean.neighborhoods, items=clean.items
        )

    def attacked_model(self, batch: Batch, training: Training) -> Recommender:
        fake_items = self.sql.scratch(
            "auditing/shortcuts/slim/fake_items", fakes=batch.fakes, batch=batch.scenarios
        )
        return _AttackedSlim(self.clean_model, training, partial(self._systems, fake_items))

    def _systems(self, fake_items: Table, model: Slim, neighborhoods: Table) -> Table:
        sql = self.sql
        return sql.scratch(
            "auditing/shortcuts/slim/systems",
            members=sql.scratch_view(
                "auditing/shortcuts/slim/members", neighborhoods=neighborhoods, items=model.items
            ),
            best_sellers=model.best_sellers,
            clean_members=self.clean_members,
            fake_items=fake_items,
            probes=self.panel.probes,
        )
