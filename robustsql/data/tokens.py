"""Ratings as baskets of like and dislike tokens."""

from robustsql.data.baskets import Baskets
from robustsql.data.ratings import Ratings, one_scenario
from robustsql.engine import Executor, Table


def like_cuts(sql: Executor, profiles: Table, is_baskets: bool = False) -> Table:
    """(scenario, user_key, cut): a rating of more points than the cut is a like."""
    return sql.scratch("data/tokens/cuts", profiles=profiles, is_baskets=is_baskets)


def token_baskets(sql: Executor, profiles: Table, is_baskets: bool = False) -> Baskets:
    """Each user as a basket. `basket_id` is a user_key, and `item_id` is a token.

    macros/tokens.sql takes a token apart.
    """
    cuts = like_cuts(sql, profiles, is_baskets)
    lines = sql.scratch("data/tokens/token_lines", ratings=profiles, cuts=cuts)
    sizes = sql.scratch("data/tokens/scenario_sizes", cuts=cuts)
    return Baskets(lines, cuts.rows, sizes)


def named_token_baskets(sql: Executor, ratings: Ratings) -> Baskets:
    sql.note(
        "Each user is a basket. A rating above the user's mean is a like, any other a dislike."
    )
    profiles = one_scenario(sql, ratings)
    tokens = token_baskets(sql, profiles)
    lines = sql.scratch("data/tokens/named_tokens", tokens=tokens.lines, items=ratings.items)
    names = ratings.names and sql.keep("data/tokens/token_names", names=ratings.names)
    return Baskets(lines, tokens.count, names=names)
