"""Tells the titles above a file's rows from its data."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise

from robustsql.data.reading.roles import is_only_a_name, plain
from robustsql.data.reading.text.lines import (
    NOT_A_NAME,
    Row,
    are_numbers,
    is_even,
    number_columns,
)
from robustsql.data.reading.values import (
    ENOUGH_ROWS,
    ENOUGH_TO_COUNT,
    NEARLY_ALL,
    NUMBER,
    NUMBERED,
    Values,
    share,
)

MOST_TITLE_ROWS = 20
# A first row may be no basket if no more than this share of the rows are as unusual.
UNLIKELY = 1 / 30
# A first line of counts gives the baskets, the items and perhaps the lines.
MOST_COUNTS = 3


def below_lone_rows(rows: Sequence[Row]) -> Sequence[Row]:
    """The rows from the first that has several cells, or all of them if it is far down."""
    top = enumerate(rows[:MOST_TITLE_ROWS])
    return rows[next((at for at, row in top if len(row.cells) > 1), 0) :]


def without_titles(rows: Sequence[Row]) -> Sequence[Row]:
    """The rows below any titles: lone phrases, above a table that has a column of numbers."""
    owners = Values([row.cells[0] for row in rows[1:]])
    if counts_from_zero(rows[0]) and not (owners.is_unique or "0" in owners.cells):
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


def could_be_title(first: Row, below: Sequence[Row], recurs: Callable[[set[str]], bool]) -> bool:
    """Whether a row over baskets has only words that nobody bought again, which is unlike them.

    `recurs` tells whether any of some words is in the whole file twice.
    """
    counts = Counter(cell for row in below for cell in set(row.cells) if cell)
    title, words = first.cells[0], words_of(first)
    if not counts or (words or set(first.cells)) & counts.keys():
        return False
    if not words:
        items = Values(list(counts))
        is_short = len(first.cells) <= MOST_COUNTS
        return is_short and any(_could_count(cell, items, len(below)) for cell in first.cells)
    if set(map(stem_of, words)) & set(map(stem_of, counts)) - {None}:
        # Such as sku7 among other skus.
        return False
    parts, known = title.split(), {part for item in counts for part in item.split()}
    is_long = title.endswith(":") or len(parts) > max(2, *(len(each.split()) for each in counts))
    is_phrase = is_long and len(first.cells) == 1 and share(each in known for each in parts) < 1 / 2
    is_heading = any(is_only_a_name(part) for word in words for part in word.split())
    bought = [each for each in map(words_of, below) if each]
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


def words_of(row: Row) -> set[str]:
    return {cell for cell in row.cells if not NOT_A_NAME.fullmatch(cell)}


def stem_of(name: str) -> str | None:
    return found[1] if (found := NUMBERED.fullmatch(plain(name))) else None


def counts_from_zero(row: Row) -> bool:
    return row.width > 1 and row.cells == tuple(map(str, range(row.width)))
