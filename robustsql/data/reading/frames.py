"""Puts a pandas frame in a form that DuckDB reads as it is meant."""

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import duckdb

from robustsql.data.reading.options import SourceOptions
from robustsql.data.reading.roles import is_only_a_name
from robustsql.data.reading.rows import Rows
from robustsql.data.reading.values import ENOUGH_ROWS
from robustsql.engine import Executor
from robustsql.errors import RobustSQLError

if TYPE_CHECKING:
    import pandas


def frame_rows(sql: Executor, frame: Any, options: SourceOptions) -> Rows:
    if isinstance(frame, list | tuple | dict) or hasattr(type(frame), "__array_interface__"):
        frame = _frame_of(frame, options)
    if hasattr(type(frame), "reset_index"):
        frame = _plain_frame(frame, options)
    try:
        return Rows(sql.register(f"frame_{len(sql.steps)}", frame))
    except duckdb.Error as error:
        raise RobustSQLError(
            f"Cannot read {options.label}. A source is a file, a URL, a list of baskets, a "
            "DataFrame with columns, an Arrow table, or a DuckDB relation or connection."
        ) from error


def _frame_of(data: Any, options: SourceOptions) -> "pandas.DataFrame":
    """Python's own collections: baskets, or the rows of a table."""
    import pandas

    if isinstance(data, dict):
        if any(is_only_a_name(str(key)) for key in data) or options.given_columns:
            return pandas.DataFrame(data)
        return pandas.DataFrame({"basket_id": list(data), "items": _lists(data.values(), options)})
    rows = list(data) if isinstance(data, list | tuple) else data.tolist()
    if rows and all(isinstance(row, dict) or hasattr(row, "_fields") for row in rows):
        return pandas.DataFrame(rows)
    baskets = _lists(rows, options)
    is_even = all(isinstance(row, list | tuple) and len(row) == len(rows[0]) for row in rows)
    # Lists of one kind of value are baskets, as other libraries take them. Records are a table.
    is_records = (
        not isinstance(data, list | tuple)
        or all(isinstance(row, tuple) for row in rows)
        or len({type(cell) for row in rows for cell in row if cell is not None}) > 1
        or (len(rows) >= ENOUGH_ROWS and not isinstance(next(iter(rows[0]), ""), str))
    )
    if rows and is_even and (is_records or options.given_columns or options.layout):
        return pandas.DataFrame(rows)
    return pandas.DataFrame({"items": baskets})


def _lists(baskets: Iterable[Any], options: SourceOptions) -> list[list[object]]:
    """Items of several types become text, as they would in a file."""
    found = []
    for basket in baskets:
        if isinstance(basket, str | bytes | dict) or not isinstance(basket, Iterable):
            raise RobustSQLError(
                f"Each basket of {options.label} must be a list, and {basket!r:.40} is not."
            )
        found.append([item for item in basket if not _is_gap(item)])
    types = {type(item) for basket in found for item in basket}
    is_mixed = len(types) > 1 and not types <= {int, float}
    return [list(map(str, basket)) for basket in found] if is_mixed else found


def _is_gap(item: object) -> bool:
    return item is None or (isinstance(item, float) and math.isnan(item))


def _plain_frame(
    data: "pandas.DataFrame | pandas.Series[Any]", options: SourceOptions
) -> "pandas.DataFrame":
    """The user's own frame is left as it is."""
    import pandas

    frame = data.to_frame() if isinstance(data, pandas.Series) else data
    is_wide = options.layout == "wide"
    is_unlabelled = frame.columns.equals(pandas.RangeIndex(frame.shape[1]))
    if is_unlabelled and not is_wide and options.given_columns and "0" not in options.given_columns:
        # The labels that pandas makes up count from 0, and would be taken for our positions.
        frame = frame.set_axis(range(1, frame.shape[1] + 1), axis="columns")
    is_matrix = is_wide and not hasattr(frame.index, "step")
    if (any(frame.index.names) or is_matrix) and frame.index.names[0] not in frame:
        frame = frame.reset_index()
    frame = frame.copy(deep=False)
    for position, (_, column) in enumerate(frame.items()):
        if isinstance(column.array, pandas.arrays.SparseArray):
            frame.isetitem(position, column.to_numpy())
        elif _holds_spans(column):
            frame.isetitem(position, column.astype(object).map(str, na_action="ignore").array)
        elif column.dtype == object and _holds_sets(column):
            # DuckDB would take each set for one text.
            frame.isetitem(position, column.map(list, na_action="ignore").array)
    return frame


def _holds_spans(column: "pandas.Series[Any]") -> bool:
    """DuckDB refuses a frame with periods or intervals, even in a column that is not read."""
    import pandas

    is_category = isinstance(column.dtype, pandas.CategoricalDtype)
    kind = column.cat.categories.dtype if is_category else column.dtype
    return isinstance(kind, pandas.PeriodDtype | pandas.IntervalDtype)


def _holds_sets(column: "pandas.Series[Any]") -> bool:
    filled = (each for each in column if each is not None and not isinstance(each, float))
    return isinstance(next(filled, None), set | frozenset)
