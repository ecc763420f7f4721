"""Exact ways to measure an attack without fitting the model again."""

from robustsql.auditing.refit import Refit
from robustsql.auditing.shortcuts.knn import KnnShortcut
from robustsql.auditing.shortcuts.pair_rules import PairRuleShortcut
from robustsql.auditing.shortcuts.rules import RuleShortcut
from robustsql.auditing.shortcuts.slim import SlimShortcut
from robustsql.recommending import Fit, Recommender
from robustsql.recommending.models.knn import UserKnn
from robustsql.recommending.models.rules import RuleRecommender
from robustsql.recommending.models.slim import Slim

# Each mirrors one class exactly. A subclass, or a function that wraps a model, is refitted.
SHORTCUTS: dict[Fit, type[Refit]] = {
    UserKnn: KnnShortcut,
    RuleRecommender: RuleShortcut,
    Slim: SlimShortcut,
}


def shortcut_for(fit: Fit, clean: Recommender) -> type[Refit]:
    # Pair rules have thousands of frequent items, too many for the lattice of longer rules.
    if fit is RuleRecommender and isinstance(clean, RuleRecommender) and clean.counts_pairs:
        # A cap on all rules together depends on those that no probe reaches.
        return Refit if clean.options.top_rules else PairRuleShortcut
    return SHORTCUTS.get(fit, Refit)
