"""Attacks the rule recommender without counting the real users again for each scenario.

A fake changes no real user's tokens, so an itemset's count is its real count plus its fake one.
The scenarios climb one lattice together, and each candidate's real holders are counted once.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from robustsql.auditing.refit import Batch, NoShortcutError, Refit, Scenario
from robustsql.data.baskets import Baskets
from robustsql.engine import Table
from robustsql.mining.itemsets import Itemsets
from robustsql.recommending.models.rule_support import support_of
from robustsql.recommending.models.rules import RuleRecommender

# Past these, a level is too wide to share. Refitting then lists pairs, and applies its limits.
MOST_BITS_INTERSECTED = 200_000_000_000
MOST_BITS_HELD = 8_000_000_000
# What a row costs beside its set of users.
ROW_BITS = 1000
# About how many itemsets the items that fakes share add to a scenario.
ITEMSETS_PER_SHARED_ITEM = 1000
MOST_ADDED_ITEMSETS = 10_000


class _AttackedRules(RuleRecommender):
    """Is given only the fakes to train on, and a miner that knows the real users."""

    def __init__(
        self, clean: RuleRecommender, fakes: Table, miner: Callable[[Table], Itemsets]
    ) -> None:
        self._miner = miner
        training = replace(clean.training, ratings=fakes, may_be_empty=True)
        super().__init__(clean.sql, training, clean.options)

    def mine(self, baskets: Baskets) -> Itemsets:
        return self._miner(baskets.lines)


@dataclass
class RuleShortcut(Refit):
    is_quick = True

    clean_model: RuleRecommender

    def __post_init__(self) -> None:
        self.real_lines = self.clean_model.training.tokens(self.sql).lines
        self.real_tokens = self.sql.scratch(
            "auditing/shortcuts/rules/real_tokens", lines=self.real_lines
        )

    def rows_of(self, scenario: Scenario, is_variant: bool) -> int:
        added = min(ITEMSETS_PER_SHARED_ITEM * scenario.shared_items, MOST_ADDED_ITEMSETS)
        return self.clean_model.itemsets.table.rows + added + scenario.shortcut_rows

    def attacked_placements(self, batch: Batch) -> Table:
        sql = self.sql
        fakes = sql.scratch_view("auditing/group_fakes", fakes=batch.fakes)
        model = _AttackedRules(self.clean_model, fakes, partial(self._itemsets, batch))
        live = sql.scratch(
            "auditing/shortcuts/rules/live_trials", trials=batch.trials, items=model.itemsets.items
        )
        return self.placements(batch.trials, self.trial_scores(model, live))

    def _itemsets(self, batch: Batch, fake_lines: Table) -> Itemsets:
        sql, options = self.sql, self.clean_model.options
        shared = {
            "batch": batch.scenarios,
            "fake_lines": fake_lines,
            "last_real_key": self.attacker.ratings.users.rows,
            "most_profiles": batch.most_profiles,
        }
        counts = sql.scratch(
            "auditing/shortcuts/rules/token_counts",
            real_tokens=self.real_tokens,
            real_users=self.attacker.training_users,
            support=support_of(options),
            **shared,
        )
        items = sql.scratch("mining/itemsets/frequent_items", item_counts=counts, bits=None)
        nodes = sql.scratch(
            "auditing/shortcuts/rules/first_nodes",
            items=items,
            real_lines=self.real_lines,
            **shared,
        )
        level = sql.scratch(
            "auditing/shortcuts/rules/first_level", items=items, nodes=nodes, **shared
        )
        levels = [(level, nodes)]
        while levels[-1][0].rows and len(levels) != options.max_length:
            levels.append(self._next_level(batch, *levels[-1]))
        table = sql.scratch("auditing/shortcuts/rules/itemsets", levels=levels)
        if sql.value("mining/itemsets/bitmaps/shared_keys", itemsets=table):
            raise NoShortcutError
        return Itemsets(counts, items, table, tuple(nodes.rows for _, nodes in levels))

    def _next_level(self, batch: Batch, level: Table, nodes: Table) -> tuple[Table, Table]:
        sql = self.sql
        node_bits = self.attacker.ratings.users.rows + ROW_BITS
        parents = sql.scratch("auditing/shortcuts/rules/parents", level=level, nodes=nodes)
        pairs = sql.value("auditing/shortcuts/rules/sibling_pairs", parents=parents)
        if pairs * node_bits > MOST_BITS_INTERSECTED:
            raise NoShortcutError
        most_nodes = MOST_BITS_HELD // node_bits
        nodes = sql.scratch("auditing/shortcuts/rules/nodes", parents=parents, most_rows=most_nodes)
        tries = sql.value("auditing/shortcuts/rules/tries", nodes=nodes)
        level_bits = tries * (batch.most_profiles + ROW_BITS)
        if nodes.rows == most_nodes or level_bits > MOST_BITS_HELD:
            raise NoShortcutError
        sql.drop(parents)
        return sql.scratch("auditing/shortcuts/rules/level", level=level, nodes=nodes), nodes
