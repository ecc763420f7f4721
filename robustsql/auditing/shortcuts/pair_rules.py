"""Attacks pair rules with one count for each family, and makes only the rules that a probe reaches.

A changed token can take or give up one place among an antecedent's strongest. So a parent's rules,
with a spare for each, hold all that a variant needs beside the changed tokens' own.
"""

from dataclasses import dataclass, replace

from robustsql.auditing.refit import Batch
from robustsql.auditing.shortcuts.variants import Variants, VariantShortcut
from robustsql.engine import Table
from robustsql.recommending.models.rule_support import support_of
from robustsql.recommending.models.rules import RuleRecommender, held_tokens


class _GivenRules(RuleRecommender):
    def __init__(self, clean: RuleRecommender, rules: Table, items: Table) -> None:
        self._given = rules, items
        super().__init__(clean.sql, clean.training, clean.options)

    def fit(self) -> None:
        self.link(*self._given)


@dataclass
class PairRuleShortcut(VariantShortcut):
    clean_model: RuleRecommender

    def lines_of(self, ratings: Table) -> Table:
        training = replace(self.clean_model.training, ratings=ratings)
        return held_tokens(self.sql, training.tokens(self.sql))

    def attacked_placements(self, batch: Batch) -> Table:
        sql, clean = self.sql, self.clean_model
        support = support_of(clean.options)
        variants = Variants(self, batch, support)
        antecedents = sql.scratch(
            "auditing/shortcuts/pair_rules/antecedents", tokens=self.lines_of(self.panel.probes)
        )
        spares = sql.value("auditing/shortcuts/variants/most_changed", changed=variants.changed)
        strongest = clean.pair_rules
        with_spares = replace(
            strongest, per_antecedent=strongest.per_antecedent + spares, antecedents=antecedents
        )
        training = self.attacked_training(batch.fakes, variants.parents)
        parent_rules = with_spares.of(self.lines_of(training.ratings), support)
        pairs = variants.pairs(
            sql.scratch_view("auditing/shortcuts/pair_rules/parent_pairs", rules=parent_rules),
            sql.scratch_view(
                "auditing/shortcuts/pair_rules/scenario_antecedents",
                antecedents=antecedents,
                families=variants.families,
            ),
        )
        model = _GivenRules(
            clean,
            strongest.among(pairs, variants.items),
            sql.scratch_view("auditing/shortcuts/pair_rules/frequent_tokens", items=variants.items),
        )
        return self.placements(batch.trials, self.trial_scores(model, batch.trials))
