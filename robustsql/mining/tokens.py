"""Ratings as baskets of likes and dislikes."""

from robustsql.engine import Executor
from robustsql.itemsets import Baskets
from robustsql.recommenders.base import Training
from robustsql.recommenders.inputs import one_scenario
from robustsql.recommenders.tokens import token_baskets
from robustsql.sources import Ratings


def named_token_baskets(sql: Executor, ratings: Ratings) -> Baskets:
    sql.note(
        "Each user is a basket. A rating above the user's mean is a like, any other a dislike."
    )
    profiles = one_scenario(sql, ratings)
    tokens = token_baskets(sql, Training(profiles, ratings.scale))
    lines = sql.scratch("mining/named_tokens", tokens=tokens.lines, items=ratings.items)
    names = ratings.names and sql.keep("mining/token_names", names=ratings.names)
    return Baskets(lines, tokens.count, names=names)
