"""Loads what `hide` reads: the source, its other columns, and earlier releases."""

from collections.abc import Sequence
from dataclasses import replace

from robustsql.data.reading.either import read_either
from robustsql.data.reading.options import EitherSource
from robustsql.data.reading.report import Report
from robustsql.data.reading.rows import Rows
from robustsql.data.reading.shapes import Shape, shape_of
from robustsql.data.reading.source import open_rows
from robustsql.data.writing.selection import Selection
from robustsql.engine import Executor
from robustsql.errors import RobustSQLError
from robustsql.hiding.columns import Columns, choose_columns
from robustsql.hiding.datasets import Dataset
from robustsql.hiding.releases import Earlier, compare_releases


def load_source(
    sql: Executor,
    options: EitherSource,
    keep: Sequence[str],
    also_by: Sequence[str],
    group_by: str | None,
    after: Sequence[str],
) -> tuple[Dataset, Earlier | None]:
    with open_rows(sql, options) as rows:
        shape = shape_of(sql, rows, options)
        data = _read(sql, options, rows, shape)
        columns = choose_columns(sql, rows, shape, keep, also_by, group_by, options.name_col)
        data = data.with_columns(sql, rows, shape, columns)
    if not after:
        return data, None
    written = Selection(rows, shape, tuple(map(str, columns.left_out)))

    def load(file: str) -> Dataset:
        try:
            return _load_release(
                sql, written.options_for(options, file, is_ours=False), written, columns
            )
        except RobustSQLError as error:
            raise RobustSQLError(f"Cannot read --after {file} as a release. {error}") from error

    return data, compare_releases(sql, data, after, load, has_ids=bool(shape.owner))


def _load_release(
    sql: Executor, options: EitherSource, written: Selection, columns: Columns
) -> Dataset:
    with open_rows(sql, options) as rows:
        shape = shape_of(sql, rows, options)
        if shape.holds_ratings != written.shape.holds_ratings:
            raise RobustSQLError("One holds ratings, and the other purchases.")
        cells = tuple(
            replace(each, column=each.column and written.twin_in(rows, each.column))
            for each in columns.cells
        )
        data = _read(sql, options, rows, shape)
        return data.with_columns(sql, rows, shape, replace(columns, cells=cells))


def _read(sql: Executor, options: EitherSource, rows: Rows, shape: Shape) -> Dataset:
    return Dataset.of(sql, read_either(Report(sql, options), rows, shape))
