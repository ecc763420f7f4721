"""Ratings as baskets of like and dislike tokens."""

from robustsql.engine import Executor, Table
from robustsql.mining.itemsets import Baskets
from robustsql.recommending.base import Training


def like_cuts(sql: Executor, profiles: Table, is_baskets: bool = False) -> Table:
    """(scenario, user_key, cut): a rating of more points than the cut is a like."""
    return sql.scratch("data/tokens/cuts", profiles=profiles, is_baskets=is_baskets)


def token_baskets(sql: Executor, training: Training) -> Baskets:
    """Each user as a basket. `basket_id` is a user_key, and `item_id` is a token.

    macros/tokens.sql takes a token apart.
    """
    cuts = like_cuts(sql, training.ratings, training.is_baskets)
    lines = sql.scratch("data/tokens/token_lines", ratings=training.ratings, cuts=cuts)
    sizes = sql.scratch("data/tokens/scenario_sizes", cuts=cuts)
    return Baskets(lines, cuts.rows, sizes)
