"""Loads ratings."""

import math
from dataclasses import dataclass, replace

from robustsql.data.ratings import Ratings, Scale
from robustsql.data.reading.baskets import without_ignored
from robustsql.data.reading.names import load_names
from robustsql.data.reading.options import GroupOptions, RatingSource
from robustsql.data.reading.report import Report
from robustsql.data.reading.rows import Rows, numbered
from robustsql.data.reading.shapes import Shape, shape_of
from robustsql.data.reading.source import open_rows
from robustsql.data.reading.strays import check_for_strays
from robustsql.data.reading.values import USUAL_TOP_RATING
from robustsql.engine import Executor
from robustsql.errors import RobustSQLError
from robustsql.printable import counted

# Finer points would overflow the sums of squares that a correlation needs.
FINEST_UNIT = 10_000
# The mean of up to six repeated ratings is exact in points this much finer.
FINEST_MEAN = 60
# What data sets write for no rating, as Jester does 99.
LOW_MARKERS = (-1, -9, -99, -999)
HIGH_MARKERS = (99, 999)


@dataclass(frozen=True)
class _Totals:
    """Ratings are in points of the finest unit."""

    incomplete: int
    zeros: int
    times: int
    unreadable_times: int
    lowest: int
    highest: int
    second_lowest: int | None
    second_highest: int | None
    step: int
    is_rounded: bool
    fingerprint: str

    @property
    def markers(self) -> list[int]:
        """Values that often mean not rated, where they lie outside the others' scale."""
        if self.second_lowest is None or self.second_highest is None:
            return []
        lowest, second_lowest, second_highest, highest = (
            each / FINEST_UNIT
            for each in (self.lowest, self.second_lowest, self.second_highest, self.highest)
        )
        # From -1 to 1, or to 2, is a scale of its own.
        is_below = lowest in LOW_MARKERS and second_lowest >= 0 and highest > 2
        is_above = highest in HIGH_MARKERS and second_highest <= USUAL_TOP_RATING
        return [int(lowest)] * is_below + [int(highest)] * is_above

    @property
    def scale(self) -> Scale:
        size = next(each for each in (10_000, 1000, 100, 10, 1) if self.step % each == 0)
        step = max(1, self.step // size)
        return Scale(FINEST_UNIT // size, self.lowest // size, self.highest // size, step)


def load_ratings(sql: Executor, options: RatingSource) -> Ratings:
    with open_rows(sql, options) as rows:
        return read_ratings(Report(sql, options), rows, shape_of(sql, rows, options))


def read_ratings(report: Report, rows: Rows, shape: Shape) -> Ratings:
    sql, options = report.sql, report.options
    if isinstance(options, GroupOptions) and (options.group_by or options.by_category):
        raise RobustSQLError("--group-by and --by-category need baskets. Give --basket-col.")
    view = rows.view if shape.owner else numbered(sql, rows)
    lines = sql.scratch("data/reading/ratings/rating_lines", rows=view, shape=shape)
    names = load_names(report, rows, shape, lines)
    lines = without_ignored(report, lines, names)
    totals = _Totals(*sql.row("data/reading/ratings/totals", lines=lines, unit=FINEST_UNIT))
    if totals.incomplete:
        report.drop("data/reading/ratings/dropped_rows", lines=lines)
        every, lines = lines, sql.scratch("data/reading/ratings/complete_lines", lines=lines)
        sql.drop(every)
    if not lines.rows:
        raise report.nothing_read("ratings", shape)

    users = sql.keep("data/keys", "users", lines=lines, of_users=True)
    items = sql.keep("data/keys", "items", lines=lines, of_users=False)
    check_for_strays(report, rows, shape, lines, items, users.rows)
    _check_values(report, shape, totals, lines.rows, is_full=lines.rows >= users.rows * items.rows)
    has_times = totals.times > 0 and not totals.unreadable_times
    table = sql.scratch(
        "data/reading/ratings/rating_points",
        lines=lines,
        users=users,
        items=items,
        unit=totals.scale.unit,
        has_times=has_times,
    )
    sql.drop(lines)
    ratings = Ratings(table, users, items, totals.scale, has_times, names)
    has_repeats = sql.value("data/reading/ratings/pair_count", ratings=table) < table.rows
    if totals.unreadable_times:
        report.without_times(shape, is_needed=has_repeats)
    if has_repeats:
        ratings = _merged(report, ratings)
    contents = (
        f"{counted(ratings.table.rows, 'rating')} of {counted(items.rows, 'item')} by "
        f"{counted(users.rows, 'user')}, {ratings.scale},"
    )
    report.tell(rows, shape, contents, totals.fingerprint)
    return ratings


def _check_values(report: Report, shape: Shape, totals: _Totals, count: int, is_full: bool) -> None:
    if totals.is_rounded:
        report.remark(f"Ratings were rounded to steps of {1 / FINEST_UNIT:g}.")
    if shape.not_rated is not None:
        return
    is_mostly_zeros = 2 * totals.zeros > count
    if shape.layout == "wide" and totals.zeros and (is_full or is_mostly_zeros):
        raise _may_be_unrated(0, "fills the table")
    if totals.markers:
        raise _may_be_unrated(totals.markers[0], "stands apart from the other ratings")
    if is_mostly_zeros:
        report.remark("Most ratings are 0. If 0 means not rated, add --not-rated 0.")


def _may_be_unrated(value: int, reason: str) -> RobustSQLError:
    return RobustSQLError(
        f"The rating {value} {reason}. If it means not rated, add --not-rated {value}; "
        "if it is a rating, add --not-rated none."
    )


def _merged(report: Report, ratings: Ratings) -> Ratings:
    """Of a user's ratings of one item the latest wins, and of equally late ones their mean."""
    sql = report.sql
    repeats = sql.scratch("data/reading/ratings/repeats", ratings=ratings.table)
    report.drop("data/reading/ratings/merged_rows", repeats=repeats, ratings=ratings)
    times = math.lcm(*sql.value("data/reading/ratings/denominators", repeats=repeats))
    times = min(times, FINEST_MEAN, FINEST_UNIT // ratings.scale.unit)
    table = sql.scratch(
        "data/reading/ratings/merged_points", ratings=ratings.table, repeats=repeats, times=times
    )
    sql.drop(ratings.table, repeats)
    return replace(ratings, table=table, scale=ratings.scale.finer(times))
