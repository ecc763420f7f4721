"""Tells lines that are baskets from the rows of a table, by the first of them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, zip_longest

from robustsql.data.reading.values import (
    ENOUGH_ROWS,
    ENOUGH_TO_COUNT,
    FLAG,
    NEARLY_ALL,
    NUMBER,
    Values,
    share,
)

NOT_A_NAME = re.compile(r"[-+]?\d[-+\d.,:/ TZ]*|true|false|", re.IGNORECASE)
# What R, pandas, databases and people fill short rows with.
_PADDING = re.compile(r'"?(NA|NaN|nan|None|NULL|null|<NA>|#?N/A|-|0)"?')
# IBM's generator writes a customer, a transaction and a count before the items.
MOST_LEADING_CELLS = 3


@dataclass(frozen=True)
class Row:
    """A row that is not empty. `width` counts its empty last cells, which `cells` leaves out."""

    lines: range
    cells: tuple[str, ...]
    width: int

    @classmethod
    def of(cls, lines: range, cells: Sequence[str], padding: str = "") -> "Row":
        end = len(cells)
        while end and cells[end - 1] in ("", padding):
            end -= 1
        return cls(lines, tuple(cells[:end]), len(cells))

    def after(self, count: int) -> "Row":
        return replace(self, cells=self.cells[count:], width=self.width - count)


def padding_of(rows: Sequence[Sequence[str]]) -> str:
    """The word, such as NA, that only ever fills out the ends of rows of one width."""
    rows = [Row.of(range(0), row).cells or row for row in rows]
    ends = Counter(row[-1] for row in rows if _PADDING.fullmatch(row[-1]))
    if not ends or len(set(map(len, rows))) > 1:
        return ""
    ((word, _),) = ends.most_common(1)
    items = [Row.of(range(0), row, word).cells for row in rows]
    if any(word in each for each in items):
        return ""
    # These may be real values, unless one fills two cells beside words.
    is_twice = any(row.count(word) > 1 for row in rows)
    is_among_words = not any(each and NUMBER.fullmatch(each[-1]) for each in items)
    return word if word[0] not in '"-0' or (is_twice and is_among_words) else ""


def are_baskets(rows: Sequence[Row], separator: str = ",") -> bool:
    """Whether every cell is an item. Lines that do not bear this out are a table."""
    lengths = [len(row.cells) for row in rows]
    if len(rows) == 1 or usual(lengths) == 1:
        return not _is_matrix(rows)
    if separator == " " and usual(lengths) > 2 and all(_ascends(row.cells) for row in rows):
        return True
    if not rows or _is_matrix(rows):
        return False
    if is_even(lengths):
        return is_basket_like(rows) and _share_words(rows)
    if _has_typed_columns(rows):
        return False
    # A table whose last column may be empty is ragged too, but only in one way.
    is_padded = len({row.width for row in rows}) == 1
    return not is_padded or len(set(lengths)) > 2 or min(lengths) == 1 or _items_wander(rows)


def leading_cells(rows: Sequence[Row]) -> int:
    """How many cells of each line come before its items: an id, a date or their count."""
    if (count := count_place(rows)) is not None:
        return count + 1
    dates = [
        at for at, each in enumerate(columns(rows)[:MOST_LEADING_CELLS]) if Values(each).are_dates
    ]
    return dates[-1] + 1 if dates else int(_start_with_ids(rows))


def _start_with_ids(rows: Sequence[Row]) -> bool:
    first = Values([row.cells[0] for row in rows if row.cells])
    others = Values([cell for row in rows for cell in row.cells[1:]])
    if len(rows) < 3 or others.is_unique:
        return False
    if first.stem:
        # Such as T100, which no item is like.
        has_twin = any(Values([cell]).stem == first.stem for cell in set(others.cells))
        return not has_twin and min(first.steps) > 0
    is_own = len(set(first.cells) - set(others.cells)) >= max(ENOUGH_ROWS, len(rows) * 3 / 4)
    numbers = share(map(NUMBER.fullmatch, others.filled))
    is_apart = len(set(others.cells)) < len(others.cells) / 2 or (first.are_words and numbers == 1)
    if first.counts_rows or (is_own and is_apart):
        return True
    is_numbered = all(map(NOT_A_NAME.fullmatch, first.cells)) and len(set(first.cells)) > 2
    is_other_kind = numbers < 1 - NEARLY_ALL
    return is_numbered and is_other_kind and (first.is_unique or len(rows) >= ENOUGH_TO_COUNT)


def count_place(rows: Sequence[Row]) -> int | None:
    """The place of the cell that counts the items after it."""
    is_telling = len({len(row.cells) for row in rows}) > 1 and (
        len(rows) >= ENOUGH_TO_COUNT or not any(are_numbers(row.cells) for row in rows)
    )
    for at in range(MOST_LEADING_CELLS if is_telling else 0):
        if all(row.cells[at : at + 1] == (str(len(row.cells) - at - 1),) for row in rows):
            return at
    return None


def is_basket_like(rows: Sequence[Row]) -> bool:
    return _items_wander(rows) and not number_columns(rows)


def _is_matrix(rows: Sequence[Row]) -> bool:
    """Whether rows of one width repeat their values, or have numbers with gaps between them."""
    if len({row.width for row in rows}) > 1 or len(rows) < 2:
        return False
    cells = [[cell for cell in row.cells if cell] for row in rows]
    values = {cell for row in rows for cell in row.cells[1:]}
    is_coded = all(map(NUMBER.fullmatch, values - {""})) or all(map(FLAG.fullmatch, values))
    has_repeats = share(len(set(each)) < len(each) for each in cells) > 1 / 2
    is_full = is_even([len(row.cells) for row in rows])
    has_gaps = share("" in row.cells for row in rows) > 1 - NEARLY_ALL
    return (is_coded and has_gaps) or ((is_coded or is_full) and has_repeats)


def _has_typed_columns(rows: Sequence[Row]) -> bool:
    """Whether one place on the lines is for numbers, and another for words."""
    full = [each for each in columns(rows) if share(each) >= NEARLY_ALL]
    numbers = [share(map(NOT_A_NAME.fullmatch, filter(None, each))) for each in full]
    is_mixed = bool(full) and max(numbers) >= NEARLY_ALL and min(numbers) <= 1 - NEARLY_ALL
    return len(rows) >= ENOUGH_TO_COUNT and is_mixed


def _share_words(rows: Sequence[Row]) -> bool:
    """Whether no column has several words that are all its own, as an attribute would."""
    words = [set(each) - {""} for each in columns(rows) if share(each) >= NEARLY_ALL]
    places = Counter(word for each in columns(rows) for word in set(each))
    is_shared = all(len(each) == 1 or any(places[word] > 1 for word in each) for each in words)
    return is_shared or len(rows) < ENOUGH_ROWS


def _items_wander(rows: Sequence[Row]) -> bool:
    """Whether some word is in more than one column."""
    places = Counter(cell for column in columns(rows) for cell in set(column))
    return any(count > 1 and not NOT_A_NAME.fullmatch(cell) for cell, count in places.items())


def _ascends(cells: Sequence[str]) -> bool:
    is_whole = all(cell.isdecimal() and len(cell) < 20 for cell in cells)
    return is_whole and all(left < right for left, right in pairwise(map(int, cells)))


def columns(rows: Sequence[Row]) -> list[tuple[str, ...]]:
    return list(zip_longest(*(row.cells for row in rows), fillvalue=""))


def number_columns(rows: Sequence[Row]) -> int:
    return sum(share(map(NUMBER.fullmatch, each)) >= NEARLY_ALL for each in columns(rows))


def are_numbers(cells: Sequence[str]) -> bool:
    return all(map(NUMBER.fullmatch, cells))


def is_even(widths: Sequence[int]) -> bool:
    most = usual(widths)
    return most > 1 and share(width == most for width in widths) >= NEARLY_ALL


def usual(widths: Sequence[int]) -> int:
    counts = Counter(widths)
    return max(counts, key=lambda width: (counts[width], width), default=0)
