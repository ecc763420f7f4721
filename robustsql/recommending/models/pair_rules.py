"""Each token's strongest rules of two tokens, which need no search for itemsets."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from robustsql.engine import Executor, Table
from robustsql.engine.batches import each_batch
from robustsql.mining.itemsets import Support
from robustsql.recommending.models.pairs import ItemRange, PairCounter


@dataclass(frozen=True)
class PairRules:
    sql: Executor
    # min_confidence, min_lift and shrinkage.
    thresholds: Mapping[str, Fraction]
    per_antecedent: int
    # (item_key) of the only tokens that need rules, if not all do.
    antecedents: Table | None = None

    def of(self, tokens: Table, support: Support) -> Table:
        """From (scenario, user_key, item_key), where each item is a token."""
        counter = PairCounter(self.sql, tokens, support)
        rules = self.among(None, counter.items)

        def add_rules(batch: ItemRange) -> Table:
            params = self._params(counter.count(batch), counter.items)
            return self.sql.append(rules, "recommending/models/rules/pair_rules", **params)

        return each_batch(self.sql, counter.batches, "rules", add_rules)

    def among(self, pairs: Table | None, items: Table) -> Table:
        """From pairs and items in the shapes that a `PairCounter` gives."""
        params = self._params(pairs, items)
        return self.sql.scratch("recommending/models/rules/pair_rules", **params)

    def _params(self, pairs: Table | None, items: Table) -> dict[str, object]:
        return {
            "pairs": pairs,
            "items": items,
            "antecedents": self.antecedents,
            "size": max(min(self.per_antecedent, items.rows), 1),
            **self.thresholds,
        }
