"""Ratings as baskets of likes and dislikes."""

from robustsql.data.reading import Ratings
from robustsql.engine import Executor
from robustsql.mining.itemsets import Baskets
from robustsql.recommending.base import Training
from robustsql.recommending.inputs import one_scenario
from robustsql.recommending.tokens import token_baskets


def named_token_baskets(sql: Executor, ratings: Ratings) -> Baskets:
    sql.note(
        "Each user is a basket. A rating above the user's mean is a like, any other a dislike."
    )
    profiles = one_scenario(sql, ratings)
    tokens = token_baskets(sql, Training(profiles, ratings.scale))
    lines = sql.scratch("data/tokens/named_tokens", tokens=tokens.lines, items=ratings.items)
    names = ratings.names and sql.keep("data/tokens/token_names", names=ratings.names)
    return Baskets(lines, tokens.count, names=names)
