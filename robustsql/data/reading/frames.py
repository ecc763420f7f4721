"""Puts a pandas frame in a form that DuckDB reads as it is meant."""

from typing import TYPE_CHECKING, Any

import duckdb

from robustsql.data.reading.options import SourceOptions
from robustsql.data.reading.rows import Rows
from robustsql.engine import Executor
from robustsql.errors import RobustSQLError

if TYPE_CHECKING:
    import pandas


def frame_rows(sql: Executor, frame: Any, options: SourceOptions) -> Rows:
    if hasattr(type(frame), "reset_index"):
        frame = _plain_frame(frame, options)
    try:
        return Rows(sql.register(f"frame_{len(sql.steps)}", frame))
    except duckdb.Error as error:
        raise RobustSQLError(
            f"Cannot read {options.label}. A source is a file, a URL, a DataFrame with "
            "columns, an Arrow table, or a DuckDB relation or connection."
        ) from error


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
        elif column.dtype == object and _holds_sets(column):
            # DuckDB would take each set for one text.
            frame.isetitem(position, column.map(list, na_action="ignore").array)
    return frame


def _holds_sets(column: "pandas.Series[Any]") -> bool:
    filled = (each for each in column if each is not None and not isinstance(each, float))
    return isinstance(next(filled, None), set | frozenset)
