"""Finds the row that names a text file's columns, from its first lines."""

import re
from collections.abc import Sequence

from robustsql.data.reading.lists import bracketed_syntax
from robustsql.data.reading.roles import is_only_a_name, names_list, plain, role_of
from robustsql.data.reading.text.lines import (
    NOT_A_NAME,
    Row,
    are_numbers,
    columns,
    is_basket_like,
    is_even,
    usual,
)
from robustsql.data.reading.text.titles import (
    MOST_TITLE_ROWS,
    below_lone_rows,
    counts_from_zero,
    stem_of,
    without_titles,
    words_of,
)
from robustsql.data.reading.values import (
    ENOUGH_TO_COUNT,
    FLAG,
    MISSING,
    NUMBER,
    NUMBERED,
    Values,
    share,
)

_COLUMN_STEMS = ("item", "product", "column", "col", "v", "")


def find_header(rows: Sequence[Row], named: Sequence[str]) -> Row | None:
    """The row that names the columns. `named` are the columns that the user asked for by name."""
    top = rows[:MOST_TITLE_ROWS]
    wanted = {plain(name) for name in named}
    for row in top:
        if wanted and wanted <= set(map(plain, row.cells)):
            return row
    best = max(top, key=known_names)
    if known_names(best) > 1 and _heads_table(best, rows):
        return best
    first, *below = below_lone_rows(rows)
    if below and _heads_numbered(first, below) and _stands_apart(first, rows):
        return first
    first, *below = without_titles(rows)
    if not below:
        return None
    signs = (_heads_flags, _heads_lists, _heads_index, heads_itself)
    named_values = _heads_values(first, below)
    if any(heads(first, below) for heads in signs) or (len(below) > 2 and named_values > 1):
        return first
    is_header = named_values or _heads_table(first, rows)
    return first if is_header and _stands_apart(first, rows) else None


def _heads_numbered(first: Row, below: Sequence[Row]) -> bool:
    """Whether a row counts its columns, and has enough of them."""
    is_usual = stem_of(first.cells[-1]) in _COLUMN_STEMS and first.width >= usual_width(below)
    is_widest = len(first.cells) >= max(3, *(row.width for row in below))
    return (is_usual or is_widest) and first_numbered(first.cells) is not None


def heads_attributes(first: Row, below: Sequence[Row]) -> bool:
    """Whether a row has a name of its own for each column."""
    is_named = Values(first.cells).is_unique and not any(map(NUMBER.fullmatch, first.cells))
    pairs = zip(first.cells, columns(below), strict=False)
    return is_named and not any(name and name in column for name, column in pairs)


def with_row_names(rows: list[Row], lines: Sequence[str], separator: str) -> list[Row]:
    """R's write.table names every column but the first, which names the rows."""
    first, *below = rows
    if len(below) < 2 or any(len(row.cells) != first.width + 1 for row in below):
        return rows
    names = Values([row.cells[0] for row in below])
    is_quoted = all(lines[row.lines[0]].startswith('"') for row in rows)
    is_counted = names.steps == {1} and names.cells[0] == "1" and separator != ","
    is_header = first.width > 1 and not any(map(NOT_A_NAME.fullmatch, first.cells))
    if is_header and names.is_unique and (is_quoted or is_counted) and _stands_apart(first, rows):
        return [Row(first.lines, ("", *first.cells), first.width + 1), *below]
    return rows


def could_be_header(first: Row, below: Sequence[Row]) -> bool:
    """Whether a row of words that never recur stands over a table whose own values do."""
    cells = [cell for row in below for cell in row.cells if cell]
    is_words = all(cell and not re.search(r"\d", cell) for cell in first.cells)
    is_table = is_even([len(first.cells), *(row.width for row in below)])
    is_table = is_table and len(first.cells) == usual_width(below)
    return is_words and is_table and len(set(cells)) < len(cells) and not {*first.cells} & {*cells}


def could_be_basket(header: Row, below: Sequence[Row]) -> bool:
    """Whether a header over a basket a line has nothing that the baskets' items could not have."""
    if heads_itself(header, below):
        return len(header.cells) < ENOUGH_TO_COUNT
    if first_numbered(header.cells) is None:
        return not any(map(is_only_a_name, header.cells)) and not names_list(header.cells[-1])
    if are_numbers(numbers := header.cells[header.cells[0] == "" :]):
        # Only pandas writes bare numbers for a header, and it counts from 0.
        return numbers[0] != "0"
    return stem_of(header.cells[-1]) in (stem_of(cell) for row in below for cell in row.cells)


def is_all_names(line: str) -> bool:
    words = re.findall(r"\w+", line)
    return len(words) > 1 and all(map(role_of, words))


def first_numbered(names: Sequence[str]) -> int | None:
    """Where a header starts to count its columns to the end, as in "Item 1, Item 2"."""
    found = [NUMBERED.fullmatch(plain(name)) for name in names]
    stem = found[-1][1] if found and found[-1] else None
    numbers = [int(each[2]) if each and each[1] == stem else None for each in found]
    start = next((at for at, each in enumerate(numbers) if each is not None), len(found))
    count = len(found) - start
    counts = any(numbers[start:] == list(range(first, first + count)) for first in (0, 1))
    return start if counts and count > 1 else None


def usual_width(rows: Sequence[Row]) -> int:
    return usual([row.width for row in rows])


def ends_with_items(header: Row) -> bool:
    """Whether a header's last name may stand for all the cells from there on."""
    return names_list(header.cells[-1]) or len(header.cells) == 1


def known_names(row: Row) -> int:
    """How many roles a row names. A book and a game are one role: they may be a basket."""
    return len({role_of(cell) for cell in row.cells} - {None})


def _heads_table(header: Row, rows: Sequence[Row]) -> bool:
    """Whether a row with known names is a header, and not a basket with dates and a book in it."""
    roles = {role_of(cell) for cell in header.cells}
    if roles & {"basket", "user"} and roles & {"item", "rating"}:
        return True
    if not any(map(is_only_a_name, header.cells)):
        return False
    below = rows[rows.index(header) + 1 :]
    if ends_with_items(header):
        return _stands_apart(header, rows)
    fits = share([len(row.cells) <= len(header.cells) <= row.width for row in below]) > 1 / 2
    return fits and not is_basket_like(below) and _stands_apart(header, rows)


def _stands_apart(header: Row, rows: Sequence[Row]) -> bool:
    """Whether a row's words are in no row below it, as the items of a basket would be."""
    below = rows[rows.index(header) + 1 :]
    others = [row for row in below if row.cells != header.cells] or below
    cells = [cell for row in others for cell in row.cells]
    if are_numbers(header.cells):
        return share([bool(NUMBER.fullmatch(cell)) for cell in cells]) < 1 / 2
    return words_of(header).isdisjoint(cells)


def _heads_flags(first: Row, below: Sequence[Row]) -> bool:
    """Whether a row of names, which may be numbers, stands over a one-hot table."""
    flags = {cell for row in below for cell in row.cells[1:]}
    flags = {"" if cell.lower() in MISSING else cell for cell in flags}
    is_one_hot = len(flags) > 1 and all(map(FLAG.fullmatch, flags))
    is_widest = len(first.cells) >= max(3, *(len(row.cells) for row in below))
    is_table = is_widest and is_even([row.width for row in (first, *below)])
    return is_table and is_one_hot and sum(not FLAG.fullmatch(cell) for cell in first.cells) > 1


def _heads_lists(first: Row, below: Sequence[Row]) -> bool:
    """Whether a name stands over a column of lists in brackets."""
    return any(
        name[-1:] not in ("]", "}", ")") and bracketed_syntax(Values(column))
        for name, column in zip(first.cells, columns(below), strict=False)
    )


def _heads_index(first: Row, below: Sequence[Row]) -> bool:
    """Whether pandas or R wrote a row: it leaves the index unnamed, or counts from 0."""
    if any(row.width != first.width for row in below):
        return False
    if first.cells[0] == "":
        index = Values([row.cells[0] for row in below])
        is_index = index.stem == "" and index.is_unique
        return is_index and all(first.cells[1:]) and len(first.cells) == first.width
    return counts_from_zero(first) and any(len(row.cells) < row.width for row in below)


def heads_itself(first: Row, below: Sequence[Row]) -> bool:
    """Whether each item has its own column, in which it is written out or left out."""
    pairs = zip(first.cells, columns(below), strict=False)
    is_own = all(name and set(column) <= {name, ""} for name, column in pairs)
    is_table = all(row.width == len(first.cells) for row in below)
    return is_own and is_table and any("" in row.cells for row in below)


def _heads_values(first: Row, below: Sequence[Row]) -> int:
    """How many words of a row stand over a column of numbers, dates or flags."""
    is_table = is_even([row.width for row in (first, *below)])
    if not is_table or any(map(NUMBER.fullmatch, first.cells)):
        return 0
    return sum(
        not NOT_A_NAME.fullmatch(name) and any(column) and all(map(NOT_A_NAME.fullmatch, column))
        for name, column in zip(first.cells, columns(below), strict=False)
    )
