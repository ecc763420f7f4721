"""Loads a source that may hold baskets or ratings."""

from robustsql.data.baskets import Baskets
from robustsql.data.ratings import Ratings, baskets_as_ratings
from robustsql.data.reading.baskets import read_baskets
from robustsql.data.reading.options import EitherSource
from robustsql.data.reading.ratings import read_ratings
from robustsql.data.reading.report import Report
from robustsql.data.reading.shapes import shape_of
from robustsql.data.reading.source import open_rows
from robustsql.engine import Executor


def load_profiles(sql: Executor, options: EitherSource) -> Ratings:
    """Ratings, or purchases as ratings of one value, in which each basket is a user."""
    data = load_either(sql, options)
    return data if isinstance(data, Ratings) else baskets_as_ratings(sql, data)


def load_either(sql: Executor, options: EitherSource) -> Baskets | Ratings:
    """Ratings if the options or the source leave no doubt that it holds them; else baskets."""
    with open_rows(sql, options) as rows:
        shape = shape_of(sql, rows, options)
        read = read_ratings if shape.holds_ratings else read_baskets
        return read(Report(sql, options), rows, shape)
