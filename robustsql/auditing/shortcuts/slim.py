"""Attacks slim with one fit for each family, and solves again only what a variant changes."""

from dataclasses import dataclass

from robustsql.auditing.refit import Batch
from robustsql.auditing.shortcuts.variants import Variants, VariantShortcut
from robustsql.engine import Table
from robustsql.mining.itemsets import Support
from robustsql.recommending.models.pairs import ItemRange, PairCounter
from robustsql.recommending.models.slim import Slim, best_sellers_of
from robustsql.recommending.models.slim_equations import DAMPING, WEIGHTING, Equations


class _Parent(Slim):
    """Keeps its counts of pairs."""

    def fit(self) -> None:
        self.pairs = self.sql.scratch("auditing/shortcuts/slim/parent_pairs", pairs=None)
        super().fit()

    def pair_counts(self, counter: PairCounter, batch: ItemRange) -> Table:
        pairs = counter.count(batch)
        self.sql.append(
            self.pairs, "auditing/shortcuts/slim/parent_pairs", pairs=pairs, items=counter.items
        )
        return pairs


class _Variant(Slim):
    """Has the right weights for its `affected` items, and for no others."""

    def __init__(self, parent: _Parent, variants: Variants) -> None:
        self.parent, self.variants = parent, variants
        super().__init__(parent.sql, parent.training, parent.options)

    def fit(self) -> None:
        sql, parent, variants = self.sql, self.parent, self.variants
        self.affected = sql.scratch(
            "auditing/shortcuts/slim/affected_items",
            neighborhoods=parent.equations.neighborhoods,
            parent_items=parent.equations.items,
            items=variants.items,
            best_sellers=best_sellers_of(sql, variants.items),
            families=variants.families,
            changed=variants.changed,
            changed_pairs=variants.changed_pairs,
            damping=DAMPING,
        )
        equations = Equations(sql, variants.items, self.options)
        with sql.throwaway():
            found = equations.add_neighborhoods(variants.pairs(parent.pairs, self.affected))
            with sql.joins_as_written():
                cells = sql.scratch(
                    "auditing/shortcuts/slim/member_pairs",
                    neighborhoods=found,
                    families=variants.families,
                    span=variants.span,
                )
            last = variants.families.rows * variants.span
            every_item = ItemRange(0, last, 0, last, cells.rows)
            equations.add_rows(variants.pairs(parent.pairs, cells, names_pairs=True), every_item)
        self.weigh(equations)


@dataclass
class SlimShortcut(VariantShortcut):
    weighting = WEIGHTING

    def lines_of(self, ratings: Table) -> Table:
        return ratings

    def attacked_placements(self, batch: Batch) -> Table:
        if not batch.has_variants:
            return super().attacked_placements(batch)
        sql, variants = self.sql, Variants(self, batch, Support())
        training = self.attacked_training(batch.fakes, variants.parents)
        parent = _Parent(sql, training, self.clean_model.options)
        variant = _Variant(parent, variants)
        shared = {"trials": batch.trials, "families": variants.families}
        parent_trials = sql.scratch("auditing/shortcuts/slim/parent_trials", **shared)
        scores = sql.scratch_view(
            "auditing/shortcuts/slim/variant_scores",
            parent_scores=self.trial_scores(parent, parent_trials),
            new_scores=self.trial_scores(variant, batch.trials),
            affected=variant.affected,
            **shared,
        )
        return self.placements(batch.trials, scores)
