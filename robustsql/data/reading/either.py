"""Loads a source that may hold purchases or ratings."""

from robustsql.data.baskets import Baskets
from robustsql.data.ratings import Ratings, baskets_as_ratings
from robustsql.data.reading.baskets import read_baskets
from robustsql.data.reading.options import EitherSource
from robustsql.data.reading.ratings import read_ratings
from robustsql.data.reading.report import Report
from robustsql.data.reading.rows import Rows
from robustsql.data.reading.shapes import Shape, shape_of
from robustsql.data.reading.source import open_rows
from robustsql.engine import Executor


def load_profiles(sql: Executor, options: EitherSource) -> Ratings:
    """Ratings, or purchases as ratings of 1, in which each basket is a user."""
    data = _load(sql, options, as_profiles=True)
    return data if isinstance(data, Ratings) else baskets_as_ratings(sql, data)


def load_either(sql: Executor, options: EitherSource) -> Baskets | Ratings:
    """Ratings of several values, or else purchases as baskets."""
    return _load(sql, options, as_profiles=False)


def read_either(report: Report, rows: Rows, shape: Shape) -> Baskets | Ratings:
    return (read_ratings if shape.holds_ratings else read_baskets)(report, rows, shape)


def _load(sql: Executor, options: EitherSource, as_profiles: bool) -> Baskets | Ratings:
    with open_rows(sql, options) as rows:
        return read_either(Report(sql, options), rows, shape_of(sql, rows, options, as_profiles))
