"""Loads a source that may hold baskets or ratings."""

from robustsql.engine import Executor
from robustsql.itemsets import Baskets
from robustsql.sources.baskets import load_baskets
from robustsql.sources.options import EitherSource
from robustsql.sources.ratings import Ratings, load_ratings


def load_either(sql: Executor, options: EitherSource) -> Baskets | Ratings:
    """Ratings if the options or the source leave no doubt that it holds them; else baskets."""
    if options.user_col or options.rating_col or str(options.source).endswith("u.data"):
        return load_ratings(sql, options)
    return load_baskets(sql, options)
