"""Decides whether each line is a basket, and where its items start."""

from collections.abc import Sequence

from robustsql.data.reading.lists import are_mixed, bracketed_syntax, joined_syntax
from robustsql.data.reading.roles import role_of
from robustsql.data.reading.text.headers import ends_with_items, first_numbered, heads_itself
from robustsql.data.reading.text.lines import (
    Row,
    are_baskets,
    count_place,
    leading_cells,
)
from robustsql.data.reading.values import (
    Values,
    share,
)


def holds_baskets(header: Row | None, body: Sequence[Row], separator: str) -> bool:
    """Whether each line is plainly a basket, and not a row of a table."""
    if not body:
        return False
    longest = max(len(row.cells) for row in body)
    start = first_numbered(header.cells) if header else leading_cells(body)
    if header and start is None:
        overflows = ends_with_items(header) and longest > len(header.cells)
        return overflows or heads_itself(header, body)
    if longest == 1:
        return not lines_are_lists(body)
    items = [row.after(start or 0) for row in body]
    is_one_each = share(len(row.cells) == 1 for row in items) > 1 / 2
    if start and is_one_each and not header and count_place(body) is None:
        # An id and an item on most lines make a table, unless each line has its own id.
        return longest > 2 and Values([row.cells[0] for row in body if row.cells]).is_unique
    return are_baskets(items, separator)


def lines_are_lists(rows: Sequence[Row]) -> bool:
    """Whether each line is one cell, which spells out a list."""
    if any(len(row.cells) != 1 for row in rows):
        return False
    values = Values([row.cells[0] for row in rows])
    if bracketed_syntax(values) or not (joined := joined_syntax(values)):
        return bool(bracketed_syntax(values))
    is_usual = share(joined.separator in each for each in values.cells) > 1 / 2
    return is_usual or are_mixed(values, joined)


def lists_in_cells(header: Row, body: Sequence[Row]) -> bool:
    """Whether the header names a column of items, and the rows keep within the header."""
    fits = all(len(row.cells) <= len(header.cells) for row in body)
    return fits and any(role_of(name) == "item" for name in header.cells)


def first_item(header: Row, body: Sequence[Row]) -> int:
    """Where the items start on a basket's line: after the columns that name the basket."""
    if (start := first_numbered(header.cells)) is None:
        if ends_with_items(header):
            return len(header.cells) - 1
        return leading_cells(body) or int(role_of(header.cells[0]) in ("basket", "user", "id"))
    if not start:
        return int(Values([row.cells[0] for row in body]).counts_rows)
    # As in "Item, Item.1, Item.2", the first of the items' columns may have no number.
    before = Values([cell for row in body for cell in row.cells[start - 1 : start]])
    items = {cell for row in body for cell in row.cells[start:]}
    is_named = role_of(header.cells[start - 1]) == "item" and count_place(body) is None
    is_shared = share(cell in items for cell in before.filled) > 1 / 2
    return start - (is_shared and (is_named or before.are_words))
