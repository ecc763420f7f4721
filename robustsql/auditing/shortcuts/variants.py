"""Counts the pairs of a scenario from those of its parent, from which it differs in a few items.

One attack gives every target the same fillers. So its scenarios of one size are a family, whose
members differ in their targets, and in the one filler that stands in where a target was drawn.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from robustsql.auditing.refit import Batch, NoShortcutError, Refit, Scenario
from robustsql.engine import Table
from robustsql.mining.itemsets import Support
from robustsql.recommending.models.pairs import Weighting

# In the mean scenario. Each costs as much as an item's whole row of pairs, and moves its neighbors.
MOST_CHANGED_ITEMS = 30


@dataclass
class VariantShortcut(Refit, ABC):
    """For a model that is made from the counts of pairs."""

    scenarios_per_fit = 4
    weighting: ClassVar[Weighting | None] = None

    def __post_init__(self) -> None:
        # Above any item's key, and any token.
        self.span = 2 * (self.attacker.ratings.items.rows + 1)
        self.real_lines = self.sql.scratch(
            "auditing/shortcuts/variants/real_lines",
            lines=self.lines_of(self.clean_model.training.ratings),
            weighting=self.weighting,
        )

    @abstractmethod
    def lines_of(self, ratings: Table) -> Table:
        """(scenario, user_key, item_key) of what the model takes for a user's items."""

    def rows_of(self, scenario: Scenario, is_variant: bool) -> int:
        if not is_variant:
            return super().rows_of(scenario, is_variant)
        return self.span + scenario.shortcut_rows


class Variants:
    """The scenarios of a batch. An item's number is its key, plus its scenario's `first_number`."""

    def __init__(self, shortcut: VariantShortcut, batch: Batch, support: Support) -> None:
        sql = self.sql = shortcut.sql
        attacker, weighting = shortcut.attacker, shortcut.weighting
        self.families = sql.scratch(
            "auditing/shortcuts/variants/families",
            batch=batch.scenarios,
            item_statistics=attacker.item_statistics,
            span=shortcut.span,
        )
        self.parents = sql.scratch("auditing/shortcuts/variants/parents", families=self.families)
        self.span = shortcut.span
        lines = shortcut.lines_of(sql.scratch_view("auditing/group_fakes", fakes=batch.fakes))
        users = sql.scratch(
            "auditing/shortcuts/variants/fake_users",
            "variant_fakes",
            lines=lines,
            families=self.families,
            weighting=weighting,
        )
        shared = {
            "families": self.families,
            "real_lines": shortcut.real_lines,
            "fake_lines": sql.scratch_view(
                "auditing/shortcuts/variants/fake_lines", lines=lines, users=users
            ),
        }
        self.items = sql.scratch(
            "auditing/shortcuts/variants/variant_items",
            fake_users=users,
            real_users=attacker.training_users,
            support=support,
            **shared,
        )
        self.changed = sql.scratch(
            "auditing/shortcuts/variants/changed_items", items=self.items, **shared
        )
        if self.changed.rows > MOST_CHANGED_ITEMS * self.families.rows:
            raise NoShortcutError
        self.changed_pairs = sql.scratch(
            "auditing/shortcuts/variants/changed_pairs", changed=self.changed, **shared
        )

    def pairs(self, parent_pairs: Table, wanted: Table, *, names_pairs: bool = False) -> Table:
        """As a `PairCounter` gives them, from the parents' (scenario, item_key, other_key, count).

        `wanted` is (scenario, item_key), and has an `other_key` too if it `names_pairs`.
        """
        with self.sql.joins_as_written():
            return self.sql.scratch(
                "auditing/shortcuts/variants/variant_pairs",
                parent_pairs=parent_pairs,
                wanted=wanted,
                names_pairs=names_pairs,
                families=self.families,
                changed=self.changed,
                changed_pairs=self.changed_pairs,
            )
