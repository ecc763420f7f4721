"""Proves, for every item, a size below which no attack gets the rule recommender to offer it."""

from robustsql.data.ratings import Ratings, one_scenario
from robustsql.engine import Executor, Table
from robustsql.recommending import ModelOptions, Training
from robustsql.recommending.models.rule_support import EmptyModelError, support_of
from robustsql.recommending.models.rules import RuleRecommender


def prove_bounds(sql: Executor, ratings: Ratings, options: ModelOptions) -> tuple[Table, bool]:
    """The `exposure` table, and whether the model has rules. The proof is in docs/exposure.md."""
    training = Training(one_scenario(sql, ratings), ratings.scale, may_be_empty=True)
    model = RuleRecommender(sql, training, options)
    try:
        model.check()
        has_rules = not model.is_trivial
    except EmptyModelError as emptiness:
        # The bounds hold for an empty model too.
        sql.note(str(emptiness))
        has_rules = False
    witnesses = sql.scratch("auditing/exposure/witnesses", edges=model.edges)
    bounds = sql.keep(
        "auditing/exposure/exposure",
        token_counts=model.itemsets.item_counts,
        witness_scores=model.score(witnesses),
        items=ratings.items,
        users=ratings.users.rows,
        support=support_of(model.options),
        min_confidence=options.min_confidence,
        # A cap per antecedent holds for the root too.
        has_root_edges=(options.min_lift or 0) <= 1 and not model.options.rules_per_antecedent,
    )
    return bounds, has_rules
