"""Opens any source as a view of its rows, for as long as it takes to read them."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace

from robustsql.data.reading.choosing import filtered, queried
from robustsql.data.reading.columns import given_column, known_column
from robustsql.data.reading.evidence import Evidence
from robustsql.data.reading.opening import open_source
from robustsql.data.reading.options import BasketSource, EitherSource, SourceOptions
from robustsql.data.reading.roles import role_of
from robustsql.data.reading.rows import GROUP, Rows, with_columns
from robustsql.data.reading.text import headers, lines
from robustsql.engine import Executor
from robustsql.errors import StepError


@contextmanager
def open_rows(sql: Executor, options: SourceOptions) -> Iterator[Rows]:
    try:
        with ExitStack() as cleanup:
            rows = open_source(sql, options, cleanup)
            if options.query and not rows.is_queried:
                rows = queried(sql, rows, options.query)
            yield _gathered(sql, filtered(sql, with_columns(sql, rows), options), options)
            if rows.text and rows.text.lines:
                sql.drop(rows.text.lines)
    except StepError as error:
        if message := _about_the_data(error):
            raise StepError(f"{options.label}: {message}", error.step, error.sql) from None
        raise


def _gathered(sql: Executor, rows: Rows, options: SourceOptions) -> Rows:
    """A table with an item in each cell, as pandas reads a basket file, with a list in each row."""
    # A text file's first lines have settled this already.
    if (
        options.item_col
        or not isinstance(options, BasketSource)
        or (rows.text and not options.query)
    ):
        return rows
    columns = [each for each in rows.columns if each.label != GROUP]
    start = headers.first_numbered([each.label for each in columns])
    is_rated = isinstance(options, EitherSource) and options.asks_for_ratings
    may_be_padded = not (options.layout or rows.text or is_rated) and start is not None
    if not (may_be_padded or options.layout == "baskets"):
        return rows
    owner = [given_column(columns, each) for each in options.owner_columns]
    owner = owner or [each for each in columns if role_of(each.label) in ("basket", "user", "time")]
    cells = [each for each in columns[start:] if each not in owner]
    if len(cells) < 2 or known_column(cells, "item") or any(each.is_list for each in cells):
        return rows
    values = Evidence(sql, rows)
    texts = list(filter(any, zip(*(values[each].cells for each in cells), strict=True)))
    padding = lines.padding_of(texts)
    first_rows = [lines.Row.of(range(0), each, padding) for each in texts]
    if may_be_padded and (len(first_rows) < 2 or not lines.are_baskets(first_rows)):
        return rows
    gathered = set(cells)
    view = sql.scratch_view(
        "data/reading/rows/gathered_rows",
        rows=rows.view,
        others=[each for each in rows.columns if each not in gathered],
        cells=cells,
        padding=padding,
    )
    return with_columns(sql, replace(rows, view=view))


def _about_the_data(error: StepError) -> str | None:
    """DuckDB's complaint about a line or a value, in the user's terms."""
    cause = str(error.__cause__)
    if own := re.search(r"robustsql: (.*?)( SQLSTATE.*)?$", cause.partition("\n\nLINE ")[0], re.M):
        return own[1]
    if not (line := re.search(r"CSV Error on Line: (\d+)\s+Original Line: \s*(.{0,60})", cause)):
        return None
    if cells := re.search(r"Expected Number of Columns: (\d+) Found: (\d+)", cause):
        relation = "more" if int(cells[2]) > int(cells[1]) else "fewer"
        problem = f"has {relation} cells than the table. Mend it, or give --separator or --layout"
    elif "unterminated quote" in cause:
        problem = "has a quote that is not closed. Close it, or double it inside quotes"
    elif "line size" in cause:
        problem = "is longer than 2 MB. Save the data with a row per item"
    else:
        return None
    return f"line {line[1]} ({line[2]!r}) {problem}."
