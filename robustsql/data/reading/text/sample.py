"""Works out how a text file is laid out, from its first lines.

DuckDB's sniffer is not asked: it drops the rows of a ragged file, and takes titles for headers.
"""

import csv
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from robustsql.data.reading.lists import are_mixed, bracketed_syntax, joined_syntax
from robustsql.data.reading.roles import is_only_a_name, names_list, plain, role_of
from robustsql.data.reading.text.lines import (
    NOT_A_NAME,
    Row,
    are_baskets,
    are_numbers,
    columns,
    count_place,
    is_basket_like,
    is_even,
    leading_cells,
    number_columns,
    usual,
)
from robustsql.data.reading.values import (
    ENOUGH_ROWS,
    ENOUGH_TO_COUNT,
    FLAG,
    MISSING,
    NEARLY_ALL,
    NUMBER,
    NUMBERED,
    Values,
    share,
)

# Where several split every line evenly, the first wins: in "1;2;3,5" the comma is a decimal one.
SEPARATORS = ("::", "\t", ";", "|", ",", "\N{FULLWIDTH COMMA}")
MOST_TITLE_ROWS = 20
# A first row may be no basket if no more than this share of the rows are as unusual.
UNLIKELY = 1 / 30

_COLUMN_STEMS = ("item", "product", "column", "col", "v", "")


def split_rows(lines: Sequence[str], separator: str) -> list[Row]:
    # The csv module takes a separator of one character only.
    stand_in = separator if len(separator) == 1 else "\x1f"
    texts = (line.replace(separator, stand_in) for line in lines)
    reader = csv.reader(texts, delimiter=stand_in, skipinitialspace=True)
    rows, start = [], 0
    try:
        for record in reader:
            row = Row.of(range(start, reader.line_num), [cell.strip() for cell in record])
            if row.cells:
                rows.append(replace(row, width=len(row.cells)) if separator == " " else row)
            start = reader.line_num
    except csv.Error:
        # A cell too long for the csv module. The rows before it have to do.
        return rows
    return rows


def find_separator(lines: Sequence[str], suffix: str) -> str:
    texts = [line.strip() for line in lines if line.strip()]
    if bracketed_syntax(Values(texts[1:] or texts)):
        # Each line is one list, whose commas part no cells.
        return "\t"
    split = {each: split_rows(lines, each) for each in (*SEPARATORS, " ")}
    shares = {each: share([row.width > 1 for row in rows]) for each, rows in split.items()}
    choices = [each for each in SEPARATORS if shares[each]]
    spaced_numbers = [len(row.cells) > 1 and are_numbers(row.cells) for row in split[" "]]
    is_spaced_table = is_even([row.width for row in split[" "]]) and _known_names(split[" "][0]) > 1
    is_spaced = is_spaced_table or share(spaced_numbers) > 1 / 2
    if is_spaced or not (choices or suffix in (".csv", ".tsv")):
        choices.append(" ")

    def merit(separator: str) -> tuple[bool, bool, float]:
        rows = split[separator]
        has_names = any(_known_names(row) > 1 for row in rows[:MOST_TITLE_ROWS])
        evenness = 2 if is_even([row.width for row in rows]) else shares[separator]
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
    first, *below = below_lone_rows(rows)
    if below and _heads_numbered(first, below) and _stands_apart(first, rows):
        return first
    first, *below = without_titles(rows)
    if not below:
        return None
    signs = (_heads_flags, _heads_lists, _heads_index, _heads_itself)
    named_values = _heads_values(first, below)
    if any(heads(first, below) for heads in signs) or (len(below) > 2 and named_values > 1):
        return first
    is_header = named_values or _heads_table(first, rows)
    return first if is_header and _stands_apart(first, rows) else None


def _heads_numbered(first: Row, below: Sequence[Row]) -> bool:
    """Whether a row counts its columns, and has enough of them."""
    is_usual = _stem(first.cells[-1]) in _COLUMN_STEMS and first.width >= usual_width(below)
    is_widest = len(first.cells) >= max(3, *(row.width for row in below))
    return (is_usual or is_widest) and first_numbered(first.cells) is not None


def below_lone_rows(rows: Sequence[Row]) -> Sequence[Row]:
    """The rows from the first that has several cells, or all of them if it is far down."""
    top = enumerate(rows[:MOST_TITLE_ROWS])
    return rows[next((at for at, row in top if len(row.cells) > 1), 0) :]


def _stem(name: str) -> str | None:
    return found[1] if (found := NUMBERED.fullmatch(plain(name))) else None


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


def could_be_title(first: Row, below: Sequence[Row], recurs: Callable[[set[str]], bool]) -> bool:
    """Whether a row over baskets has only words that nobody bought again, which is unlike them.

    `recurs` tells whether any of some words is in the whole file twice.
    """
    counts = Counter(cell for row in below for cell in set(row.cells) if cell)
    title, words = first.cells[0], _words(first)
    if not counts or (words or set(first.cells)) & counts.keys():
        return False
    if not words:
        return len(first.cells) == 1 and _could_count(title, Values(list(counts)), len(below))
    if set(map(_stem, words)) & set(map(_stem, counts)) - {None}:
        # Such as sku7 among other skus.
        return False
    parts, known = title.split(), {part for item in counts for part in item.split()}
    is_long = title.endswith(":") or len(parts) > max(2, *(len(each.split()) for each in counts))
    is_phrase = is_long and len(first.cells) == 1 and share(each in known for each in parts) < 1 / 2
    is_heading = any(is_only_a_name(part) for word in words for part in word.split())
    bought = [each for each in map(_words, below) if each]
    numbers = share(NUMBER.fullmatch(cell) for row in below for cell in row.cells if cell)
    is_over_numbers = not bought or (words == set(first.cells) and numbers >= NEARLY_ALL)
    is_other_kind = is_over_numbers or (title.istitle() and "".join(counts).islower())
    alike = sum(all(counts[word] == 1 for word in each) for each in bought)
    return (
        is_phrase
        or is_heading
        or (is_other_kind and len(below) >= ENOUGH_TO_COUNT)
        or ((alike + 1) / (len(below) + 1) <= UNLIKELY and not recurs(words))
    )


def _could_count(cell: str, items: Values, rows: int) -> bool:
    """Some programs' files start with the number of baskets."""
    if not (cell.isdecimal() and items.are_numbers and rows >= ENOUGH_TO_COUNT):
        return False
    return cell == str(rows) or (rows >= ENOUGH_ROWS and float(cell) > 2 * max(items.numbers))


def _words(row: Row) -> set[str]:
    return {cell for cell in row.cells if not NOT_A_NAME.fullmatch(cell)}


def could_be_header(first: Row, below: Sequence[Row]) -> bool:
    """Whether a row of words that never recur stands over a table whose own values do."""
    cells = [cell for row in below for cell in row.cells if cell]
    is_words = all(cell and not re.search(r"\d", cell) for cell in first.cells)
    is_table = is_even([len(first.cells), *(row.width for row in below)])
    is_table = is_table and len(first.cells) == usual_width(below)
    return is_words and is_table and len(set(cells)) < len(cells) and not {*first.cells} & {*cells}


def could_be_basket(header: Row, below: Sequence[Row]) -> bool:
    """Whether a header over a basket a line has nothing that the baskets' items could not have."""
    if _heads_itself(header, below):
        return len(header.cells) < ENOUGH_TO_COUNT
    if first_numbered(header.cells) is None:
        return not any(map(is_only_a_name, header.cells)) and not names_list(header.cells[-1])
    if are_numbers(numbers := header.cells[header.cells[0] == "" :]):
        # Only pandas writes bare numbers for a header, and it counts from 0.
        return numbers[0] != "0"
    return _stem(header.cells[-1]) in (_stem(cell) for row in below for cell in row.cells)


def without_titles(rows: Sequence[Row]) -> Sequence[Row]:
    """The rows below any titles: lone phrases, above a table that has a column of numbers."""
    owners = Values([row.cells[0] for row in rows[1:]])
    if _counts_from_zero(rows[0]) and not (owners.is_unique or "0" in owners.cells):
        # The numbers that pandas gives to columns with no names.
        return rows[1:] if is_even([len(row.cells) for row in rows]) else rows
    for at, row in enumerate(rows[:MOST_TITLE_ROWS]):
        if len(row.cells) > 1 or are_numbers(row.cells):
            table = rows[at:]
            is_table = is_even([len(each.cells) for each in table]) and number_columns(table[1:])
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


def first_numbered(names: Sequence[str]) -> int | None:
    """Where a header starts to count its columns to the end, as in "Item 1, Item 2"."""
    found = [NUMBERED.fullmatch(plain(name)) for name in names]
    stem = found[-1][1] if found and found[-1] else None
    numbers = [int(each[2]) if each and each[1] == stem else None for each in found]
    start = next((at for at, each in enumerate(numbers) if each is not None), len(found))
    count = len(found) - start
    counts = any(numbers[start:] == list(range(first, first + count)) for first in (0, 1))
    return start if counts and count > 1 else None


def holds_baskets(header: Row | None, body: Sequence[Row], separator: str) -> bool:
    """Whether each line is plainly a basket, and not a row of a table."""
    if not body:
        return False
    longest = max(len(row.cells) for row in body)
    start = first_numbered(header.cells) if header else leading_cells(body)
    if header and start is None:
        overflows = _ends_with_items(header) and longest > len(header.cells)
        return overflows or _heads_itself(header, body)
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
        if _ends_with_items(header):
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


def usual_width(rows: Sequence[Row]) -> int:
    return usual([row.width for row in rows])


def _ends_with_items(header: Row) -> bool:
    """Whether a header's last name may stand for all the cells from there on."""
    return names_list(header.cells[-1]) or len(header.cells) == 1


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
    if _ends_with_items(header):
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
    return _words(header).isdisjoint(cells)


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
    return _counts_from_zero(first) and any(len(row.cells) < row.width for row in below)


def _counts_from_zero(row: Row) -> bool:
    return row.width > 1 and row.cells == tuple(map(str, range(row.width)))


def _heads_itself(first: Row, below: Sequence[Row]) -> bool:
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
