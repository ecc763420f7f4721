"""Works out how a text file is laid out, from its first lines.

DuckDB's sniffer is not asked: it drops the rows of a ragged file, and takes titles for headers.
"""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from string import digits

from robustsql.data.reading.roles import LISTS, is_only_a_name, plain, role_of

# Where several split every line evenly, the first wins: in "1;2;3,5" the comma is a decimal one.
SEPARATORS = ("::", "\t", ";", "|", ",")
MOST_TITLE_ROWS = 20
# Titles and totals aside, this share of a table's rows are equally wide.
EVEN_SHARE = 0.9

_NUMBER = re.compile(r"[-+]?(\d+([.,]\d+)?|\.\d+)(e[-+]?\d+)?", re.IGNORECASE)
_NOT_A_NAME = re.compile(r"[-+]?\d[-+\d.,:/ TZ]*|true|false|", re.IGNORECASE)
_FLAG = re.compile(r"[01](\.0)?|true|false|yes|no|", re.IGNORECASE)
_NUMBERED = re.compile(r"(?:item|product|column|col|v|)(\d+)")


@dataclass(frozen=True)
class Row:
    """A row that is not empty. `width` counts its empty last cells, which `cells` leaves out."""

    lines: range
    cells: tuple[str, ...]
    width: int


def split_rows(lines: Sequence[str], separator: str) -> list[Row]:
    # The csv module takes a separator of one character only.
    stand_in = separator if len(separator) == 1 else "\x1f"
    texts = (line.replace(separator, stand_in) for line in lines)
    reader = csv.reader(texts, delimiter=stand_in, skipinitialspace=True)
    rows, start = [], 0
    try:
        for record in reader:
            cells = [cell.strip() for cell in record]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                width = len(cells) if separator == " " else len(record)
                rows.append(Row(range(start, reader.line_num), tuple(cells), width))
            start = reader.line_num
    except csv.Error:
        # A cell too long for the csv module. The rows before it have to do.
        return rows
    return rows


def find_separator(lines: Sequence[str], suffix: str) -> str:
    split = {each: split_rows(lines, each) for each in (*SEPARATORS, " ")}
    shares = {each: _share([row.width > 1 for row in rows]) for each, rows in split.items()}
    choices = [each for each in SEPARATORS if shares[each]]
    spaced_numbers = [len(row.cells) > 1 and are_numbers(row.cells) for row in split[" "]]
    is_spaced_table = (
        _is_even([row.width for row in split[" "]]) and _known_names(split[" "][0]) > 1
    )
    is_spaced = is_spaced_table or _share(spaced_numbers) > 1 / 2
    if is_spaced or not (choices or suffix in (".csv", ".tsv")):
        choices.append(" ")

    def merit(separator: str) -> tuple[bool, bool, float]:
        rows = split[separator]
        has_names = any(_known_names(row) > 1 for row in rows[:MOST_TITLE_ROWS])
        evenness = 2 if _is_even([row.width for row in rows]) else shares[separator]
        # A wrong separator can open a quote that swallows the rest, and one row is always even.
        return has_names, len(rows) > 1, evenness

    return max(choices, key=merit, default="\t" if suffix == ".tsv" else ",")


def find_header(rows: Sequence[Row], named: Sequence[str]) -> Row | None:
    """The row that names the columns. `named` are the columns that the user asked for by name."""
    top = rows[:MOST_TITLE_ROWS]
    wanted = {plain(name) for name in named}
    for row in top:
        if wanted and wanted <= set(map(plain, row.cells)):
            return row
    best = max(top, key=_known_names)
    if _known_names(best) > 1 and _heads_table(best, rows):
        return best
    first, *below = without_titles(rows)
    if below and _heads_flags(first, below):
        return first
    if not below or not _stands_apart(first, rows):
        return None
    is_named = _heads_table(first, rows)
    is_numbered = first.width >= usual_width(below) and first_numbered(first) is not None
    return first if is_named or is_numbered or _heads_values(first, below) else None


def could_be_header(first: Row, below: Sequence[Row]) -> bool:
    """Whether a row of words that never recur stands over a table whose own values do."""
    cells = [cell for row in below for cell in row.cells if cell]
    is_words = all(cell and not re.search(r"\d", cell) for cell in first.cells)
    is_table = _is_even([len(first.cells), *(row.width for row in below)])
    is_table = is_table and len(first.cells) == usual_width(below)
    return is_words and is_table and len(set(cells)) < len(cells) and not {*first.cells} & {*cells}


def could_be_basket(header: Row, below: Sequence[Row]) -> bool:
    """Whether a header over a basket a line has nothing that the baskets' items could not have."""
    if first_numbered(header) is None:
        return not any(map(is_only_a_name, header.cells))
    if are_numbers(header.cells):
        # Only pandas writes bare numbers for a header, and it counts from 0.
        return header.cells[0] != "0"
    stem = plain(header.cells[-1]).rstrip(digits)
    return any(plain(cell).rstrip(digits) == stem for row in below for cell in row.cells)


def without_titles(rows: Sequence[Row]) -> Sequence[Row]:
    """The rows below any titles: lone phrases, above a table that has a column of numbers."""
    for at, row in enumerate(rows[:MOST_TITLE_ROWS]):
        if len(row.cells) > 1 or are_numbers(row.cells):
            table = rows[at:]
            is_table = _is_even([len(each.cells) for each in table]) and _number_columns(table[1:])
            titles = {each.cells[0] for each in rows[:at]}
            recurs = any(titles.intersection(each.cells) for each in table)
            return table if is_table and not recurs else rows
    return rows


def without_basket_title(rows: Sequence[Row]) -> Sequence[Row]:
    """The baskets below a title: a lone phrase, set off by the only empty row, and never bought."""
    gaps = [above.lines.stop < below.lines.start for above, below in pairwise(rows)]
    title, *others = rows[0].cells
    is_set_off = len(gaps) > 1 and gaps[0] and not any(gaps[1:])
    is_bought = any(title in row.cells for row in rows[1:])
    return rows[1:] if is_set_off and " " in title and not (others or is_bought) else rows


def is_all_names(line: str) -> bool:
    words = re.findall(r"\w+", line)
    return len(words) > 1 and all(map(role_of, words))


def first_numbered(header: Row) -> int | None:
    """Where a header starts to count its columns to the end, as in "Item 1, Item 2"."""
    found = [_NUMBERED.fullmatch(plain(cell)) for cell in header.cells]
    start = next((at for at, each in enumerate(found) if each), len(found))
    numbers = [int(each[1]) if each else None for each in found[start:]]
    counts = any(numbers == list(range(first, first + len(numbers))) for first in (0, 1))
    return start if counts and len(numbers) > 1 else None


def holds_baskets(header: Row | None, body: Sequence[Row], separator: str) -> bool:
    """Whether each line is plainly a basket, and not a row of a table."""
    lengths = [len(row.cells) for row in body]
    if not body:
        return False
    if header:
        overflows = plain(header.cells[-1]) in LISTS and max(lengths) > len(header.cells)
        return overflows or (first_numbered(header) is not None and _items_wander(body))
    if len(body) == 1 or _usual(lengths) == 1:
        return True
    if separator == " " and _usual(lengths) > 2 and all(_ascends(row.cells) for row in body):
        return True
    if _items_wander(body) and not _number_columns(body):
        return True
    if _is_even(lengths):
        return False
    # A table whose last column may be empty is ragged too, but only in one way.
    is_padded = len({row.width for row in body}) == 1
    return not is_padded or len(set(lengths)) > 2 or min(lengths) == 1


def lists_in_cells(header: Row, body: Sequence[Row]) -> bool:
    """Whether the header has a column such as "items", and the rows keep within the header."""
    fits = all(len(row.cells) <= len(header.cells) for row in body)
    return fits and any(plain(name) in LISTS for name in header.cells)


def first_item(header: Row) -> int:
    """Where the items start on a basket's line: after the columns that name the basket."""
    if plain(header.cells[-1]) in LISTS:
        return len(header.cells) - 1
    return int(role_of(header.cells[0]) in ("basket", "user", "id"))


def usual_width(rows: Sequence[Row]) -> int:
    return _usual([row.width for row in rows])


def _known_names(row: Row) -> int:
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
    if plain(header.cells[-1]) in LISTS:
        return _stands_apart(header, rows)
    fits = _share([len(row.cells) <= len(header.cells) <= row.width for row in below]) > 1 / 2
    is_basket_like = _items_wander(below) and not _number_columns(below)
    return fits and not is_basket_like and _stands_apart(header, rows)


def _stands_apart(header: Row, rows: Sequence[Row]) -> bool:
    """Whether a row's words are in no row below it, as the items of a basket would be."""
    below = rows[rows.index(header) + 1 :]
    others = [row for row in below if row.cells != header.cells] or below
    cells = [cell for row in others for cell in row.cells]
    if are_numbers(header.cells):
        return _share([bool(_NUMBER.fullmatch(cell)) for cell in cells]) < 1 / 2
    return not {cell for cell in header.cells if not _NOT_A_NAME.fullmatch(cell)} & set(cells)


def _heads_flags(first: Row, below: Sequence[Row]) -> bool:
    """Whether a row of names, which may be numbers, stands over a one-hot table."""
    flags = {cell for row in below for cell in row.cells[1:]}
    is_one_hot = len(flags) > 1 and all(map(_FLAG.fullmatch, flags))
    is_widest = len(first.cells) >= max(3, *(len(row.cells) for row in below))
    is_table = is_widest and _is_even([row.width for row in (first, *below)])
    return is_table and is_one_hot and sum(not _FLAG.fullmatch(cell) for cell in first.cells) > 1


def _heads_values(first: Row, below: Sequence[Row]) -> bool:
    """Whether a row of words stands over a column of numbers, dates or flags."""
    if not _is_even([row.width for row in (first, *below)]):
        return False
    return any(
        not _NOT_A_NAME.fullmatch(name) and any(column) and all(map(_NOT_A_NAME.fullmatch, column))
        for name, column in zip(first.cells, _columns(below), strict=False)
    ) and not any(_NUMBER.fullmatch(name) for name in first.cells)


def _columns(rows: Sequence[Row]) -> list[list[str]]:
    width = max((len(row.cells) for row in rows), default=0)
    return [[row.cells[at] if at < len(row.cells) else "" for row in rows] for at in range(width)]


def _number_columns(rows: Sequence[Row]) -> int:
    shares = (_share([bool(_NUMBER.fullmatch(cell)) for cell in each]) for each in _columns(rows))
    return sum(share >= EVEN_SHARE for share in shares)


def _items_wander(rows: Sequence[Row]) -> bool:
    """Whether some word is in more than one column."""
    places = Counter(cell for column in _columns(rows) for cell in set(column))
    return any(count > 1 and not _NOT_A_NAME.fullmatch(cell) for cell, count in places.items())


def _ascends(cells: Sequence[str]) -> bool:
    is_whole = all(cell.isdecimal() and len(cell) < 20 for cell in cells)
    return is_whole and all(left < right for left, right in pairwise(map(int, cells)))


def are_numbers(cells: Sequence[str]) -> bool:
    return all(map(_NUMBER.fullmatch, cells))


def _is_even(widths: Sequence[int]) -> bool:
    usual = _usual(widths)
    return usual > 1 and _share([width == usual for width in widths]) >= EVEN_SHARE


def _usual(widths: Sequence[int]) -> int:
    counts = Counter(widths)
    return max(counts, key=lambda width: (counts[width], width), default=0)


def _share(flags: Sequence[bool]) -> float:
    return sum(flags) / max(len(flags), 1)
