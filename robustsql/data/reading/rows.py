"""The rows of an open source."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from robustsql.data.reading.columns import Column, Tidying, column_of
from robustsql.data.reading.text.staging import TextFile
from robustsql.engine import Executor, Table

# Columns that the loader adds to the source's.
ROW_NUMBER = "robustsql_row"
GROUP = "robustsql_group"


@dataclass(frozen=True)
class Rows:
    view: Table
    columns: tuple[Column, ...] = ()
    # The rows before --where chose among them.
    unfiltered: Table | None = None
    # How a text file or a sheet is written.
    text: TextFile | None = None
    is_sheet: bool = False
    # The attached database that the rows are from, and their table's name there.
    database: str | None = None
    table: str | None = None
    # Whether the user's --query has been run already.
    is_queried: bool = False
    # Of a sheet: for `typed_cell`, and a cell of each column that has formulas with no value.
    sheet_types: Mapping[tuple[int, str], object] = field(default_factory=dict)
    unsaved: Mapping[str, str] = field(default_factory=dict)

    @property
    def has_names(self) -> bool:
        """Whether the columns have names of their own."""
        if self.text and not self.is_queried:
            return self.text.dialect.header is not None
        return not all(str(each).isdigit() for each in self.columns)


def with_columns(sql: Executor, rows: Rows) -> Rows:
    marks = rows.text and rows.text.marks
    tidying = (
        Tidying(marks.spaces, marks.tabs, marks.lookalikes, marks.errors) if marks else Tidying()
    )
    types = sql.columns(rows.view)
    columns = [column_of(name, types[name], tidying) for name in types if name != ROW_NUMBER]
    if rows.text and not rows.is_queried and not rows.text.dialect.holds_baskets:
        columns = columns[: len(columns) - rows.text.dialect.filler_columns]
    return replace(rows, columns=tuple(columns))


def numbered(sql: Executor, rows: Rows) -> Table:
    """The rows, with their places in the source."""
    if ROW_NUMBER in sql.columns(rows.view):
        return rows.view
    return sql.scratch_view("data/reading/rows/numbered_rows", rows=rows.view)
