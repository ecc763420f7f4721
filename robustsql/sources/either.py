"""Loads a source that may hold baskets or ratings."""

from robustsql.engine import Executor
from robustsql.itemsets import Baskets
from robustsql.sources.baskets import read_baskets
from robustsql.sources.options import EitherSource
from robustsql.sources.ratings import Ratings, read_ratings
from robustsql.sources.report import Report
from robustsql.sources.rows import open_rows
from robustsql.sources.shapes import shape_of


def load_either(sql: Executor, options: EitherSource) -> Baskets | Ratings:
    """Ratings if the options or the source leave no doubt that it holds them; else baskets."""
    with open_rows(sql, options) as rows:
        shape = shape_of(sql, rows, options)
        read = read_ratings if shape.holds_ratings else read_baskets
        return read(Report(sql, options), rows, shape)
