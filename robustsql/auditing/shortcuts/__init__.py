"""Exact ways to measure an attack without fitting the model again."""

from robustsql.auditing.refit import Refit
from robustsql.auditing.shortcuts.knn import KnnShortcut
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
    # Pair rules have thousands of frequent items, too many for the lattice of the shortcut.
    if isinstance(clean, RuleRecommender) and clean.counts_pairs:
        return Refit
    return SHORTCUTS.get(fit, Refit)
