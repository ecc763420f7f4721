"""How one text file is written: what reading it needs, and what writing one like it needs."""

import re
from bisect import bisect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, count, islice, zip_longest
from pathlib import Path

from robustsql.data.reading.options import BasketSource, EitherSource, SourceOptions
from robustsql.data.reading.text import basket_lines, headers, separators, titles
from robustsql.data.reading.text.decoding import open_text
from robustsql.data.reading.text.lines import (
    Row,
    are_numbers,
    count_place,
    leading_cells,
    padding_of,
)
from robustsql.errors import RobustSQLError

SAMPLE_LINES = 200
# A file with a column per item gives fewer lines, but enough to get past any titles.
SAMPLE_CHARACTERS = 100_000
FEWEST_LINES = 40
LONGEST_LINE = 2_000_000
QUOTED = '"'
FENCE = "```"
# Excel's line that names the separator, a comment, or the fence of a block of code.
_PREAMBLE = re.compile(r"sep=(?P<separator>.)\s*|[#%]( .*)?\s*|```\w*\s*|\s*", re.IGNORECASE)

# The dashes below a header, in Markdown or from a database's shell.
_RULE = re.compile(r"[-|+: ]*---[-|+: ]*\s*")


@dataclass(frozen=True)
class Dialect:
    encoding: str
    newline: str
    separator: str
    # The header's own text, and how many lines, with it, are above the first row.
    header: str | None
    header_width: int
    lines_above: int
    # The first line that was skipped and is not empty.
    title: str | None
    # A line is a basket: after these columns, every cell is an item. Else they are all it has.
    holds_baskets: bool
    columns: tuple[str, ...]
    # The columns that are only there because each line ends with a separator.
    filler_columns: int
    # For each cell of a line, whether it is in quotes even where it need not be.
    is_quoted: tuple[bool, ...]
    # Whether such a cell keeps its quotes when empty: to some readers, only a bare one is null.
    quotes_empty: bool
    is_padded: bool
    ends_with_separator: bool
    # Of baskets' lines: the word that pads them, with any quotes, and the column of their sizes.
    padding: str = ""
    count_column: str | None = None
    # The format's own lines, which belong above the rows.
    preamble: str = ""
    # Whether the rows are in a block of code, whose closing line is no row.
    is_fenced: bool = False


def first_lines(path: Path, encoding: str, skipped: int) -> list[str]:
    with open_text(path, encoding, newline="") as file:
        every_line = iter(lambda: file.readline(LONGEST_LINE), "")
        lines = list(islice(every_line, skipped, skipped + SAMPLE_LINES))
    most = max(FEWEST_LINES, bisect(list(accumulate(map(len, lines))), SAMPLE_CHARACTERS))
    return [line.removeprefix("\ufeff") for line in lines[:most]]


def read_dialect(
    lines: Sequence[str],
    encoding: str,
    suffix: str,
    options: SourceOptions,
    recurs: Callable[[set[str]], bool] = bool,
) -> Dialect | None:
    """From a file's first lines. None for a file with no rows.

    `recurs` searches the whole file for words. Without it, they are taken to come again.
    """
    separator, texts = options.separator, list(lines)
    for at, line in enumerate(lines):
        if not (preamble := _PREAMBLE.fullmatch(line)):
            break
        if line.startswith("#") and headers.is_all_names(line):
            texts[at] = line.lstrip("# ")
            break
        separator, texts[at] = separator or preamble["separator"], "\n"
    is_fenced = any(line.startswith(FENCE) for line in lines)
    texts = [
        "\n" if text.strip() == FENCE or (at == 1 and _RULE.fullmatch(text)) else text
        for at, text in enumerate(texts)
    ]
    separator = separator or separators.find_separator(texts, suffix)
    rows = separators.split_rows(texts, separator)
    if not rows:
        return None
    as_written, rows = rows[0], headers.with_row_names(rows, texts, separator)
    # A copy names that column as R's other form does, so that its header has a cell for each.
    unnamed = "" if rows[0] == as_written else f'""{separator}'

    header = _header(rows, options)
    below = rows[rows.index(header) + 1 :] if header else rows
    body: Sequence[Row] = below if header else titles.without_titles(below)
    padding = padding_of([_raw_cells(texts[row.lines[0]], separator) for row in body])
    unpadded = [_unpadded(row, padding) for row in body]
    if holds_baskets := _holds_baskets(header, unpadded, separator, options):
        # A title was taken off a table. Here it may be a basket, unless it is set off.
        body = [_unpadded(row, padding) for row in below]
        body = body if header else titles.without_basket_title(body)
    _check_header(header, body, holds_baskets, options, recurs)
    top = (header or body[0]).lines
    if header and _RULE.fullmatch("".join(lines[top.stop : top.stop + 1])):
        top = range(top.start, top.stop + 1)
    width = header.width if header else headers.usual_width(body)
    if holds_baskets:
        width = _leading_columns(header, body, options)
    columns = _column_names(header.cells if header else (), width)
    counted_at = count_place(body) if holds_baskets else None
    used = max(len(row.cells) for row in ([header, *body] if header else body))
    body_lines = [lines[row.lines[0]].rstrip("\r\n") for row in body]
    cell_forms = _cell_forms(body_lines, separator)
    return Dialect(
        encoding=encoding,
        newline=lines[top[-1]].removeprefix(lines[top[-1]].rstrip("\r\n")) or "\n",
        separator=separator,
        header=unnamed + "".join(lines[top.start : top.stop]).rstrip("\r\n") if header else None,
        header_width=header.width if header else 0,
        lines_above=options.skip_lines + (top.stop if header else top.start),
        title=next((line.strip() for line in lines[: top.start] if line.strip()), None),
        holds_baskets=holds_baskets,
        columns=columns,
        filler_columns=max(0, width - used),
        is_quoted=tuple(forms - {""} == {QUOTED} for forms in cell_forms),
        quotes_empty={QUOTED, ""} not in cell_forms,
        is_padded=len({row.width for row in body}) == 1 < len({len(row.cells) for row in body}),
        ends_with_separator=all(line.endswith(separator) for line in body_lines),
        padding=padding if holds_baskets else "",
        count_column=next((name for at, name in enumerate(columns) if at == counted_at), None),
        is_fenced=is_fenced,
    )


def _unpadded(row: Row, padding: str) -> Row:
    cells = Row.of(row.lines, row.cells, padding.strip(QUOTED)).cells
    return replace(row, cells=cells or row.cells[:1]) if padding else row


def _raw_cells(line: str, separator: str) -> list[str]:
    """A line's cells with their quotes, since "NA" in quotes may be an item where NA is none."""
    whole = re.sub(r'"[^"]*"', lambda quoted: quoted[0].replace(separator, ""), line)
    return [cell.strip() for cell in whole.split(separator)]


def _named_columns(options: SourceOptions) -> list[str]:
    return [each for each in options.given_columns if _position(each) is None]


def _position(column: str) -> int | None:
    found = re.fullmatch(r"(?:column)?([0-9]{1,6})", column)
    return int(found[1]) if found else None


def _header(rows: Sequence[Row], options: SourceOptions) -> Row | None:
    if options.header == "no":
        return None
    named = _named_columns(options)
    found = headers.find_header(rows, named)
    if not found and options.layout == "attributes":
        first, *below = titles.below_lone_rows(rows)
        found = first if headers.heads_attributes(first, below) else None
    if found or not (named or options.header == "yes" or options.layout == "wide"):
        return found
    first = titles.without_titles(rows)[0]
    if not (named or options.header) and are_numbers(first.cells):
        raise RobustSQLError(
            f"The first row of {options.label} is all numbers, which may be the items' ids or "
            "their values. Give --header yes or --header no."
        )
    return first


def _check_header(
    header: Row | None,
    body: Sequence[Row],
    holds_baskets: bool,
    options: SourceOptions,
    recurs: Callable[[set[str]], bool],
) -> None:
    """Stop if the top row of a source of baskets reads as well as names as it does as data."""
    if options.header or _named_columns(options) or not isinstance(options, BasketSource):
        return
    shown = ", ".join((header or body[0]).cells)[:60]
    if header:
        is_in_doubt = holds_baskets and headers.could_be_basket(header, body)
    elif holds_baskets and titles.could_be_title(body[0], body[1:], recurs):
        raise RobustSQLError(
            f"The first row of {options.label} ({shown!r}) may be a title or a basket. Give "
            f"--skip-lines {options.skip_lines + body[0].lines.stop} for a title or a header, "
            "or --header no."
        )
    else:
        is_told = options.layout in ("baskets", "attributes")
        is_in_doubt = not is_told and headers.could_be_header(body[0], body[1:])
    if is_in_doubt:
        raise RobustSQLError(
            f"The first row of {options.label} ({shown!r}) may be a header or data. "
            "Give --header yes or --header no."
            + " For items such as column=value, give --layout attributes."
            * (not holds_baskets)
        )


def _holds_baskets(
    header: Row | None, body: Sequence[Row], separator: str, options: SourceOptions
) -> bool:
    wants_ratings = isinstance(options, EitherSource) and options.asks_for_ratings
    if (
        not isinstance(options, BasketSource)
        or wants_ratings
        or options.layout not in (None, "baskets")
    ):
        return False
    if header and basket_lines.holds_baskets(header, body, separator):
        return True
    # In a table, one cell may hold the whole basket.
    if (
        options.item_col
        or (header and basket_lines.lists_in_cells(header, body))
        or basket_lines.lines_are_lists(body)
    ):
        return False
    if options.layout == "baskets":
        # So may the only cell after the basket's id.
        start = _leading_columns(header, body, options) if body else 0
        return not start or max(row.width for row in body) != start + 1
    return not header and basket_lines.holds_baskets(None, body, separator)


def _leading_columns(header: Row | None, body: Sequence[Row], options: SourceOptions) -> int:
    """How many cells come before the items on a basket's line."""
    if header:
        return basket_lines.first_item(header, body)
    if vars(options)["basket_col"] or options.given_columns:
        return max((_position(each) or 0 for each in options.given_columns), default=0)
    return leading_cells(body)


def _column_names(cells: Sequence[str], width: int) -> tuple[str, ...]:
    names: dict[str, str] = {}
    for position, cell in zip_longest(range(1, width + 1), cells[:width]):
        wanted = (cell or "").replace("\0", "") or f"column{position}"
        numbered = (wanted if number == 1 else f"{wanted}_{number}" for number in count(1))
        name = next(each for each in numbered if each.lower() not in names)
        names[name.lower()] = name
    return tuple(names.values())


def _cell_forms(lines: Sequence[str], separator: str) -> list[set[str]]:
    """The cells of each column, with every quoted one as `QUOTED`."""
    unnested = (re.sub(r'"(?:[^"]|"")*"', QUOTED, line).split(separator) for line in lines)
    columns = zip_longest(*unnested, fillvalue="")
    return [set(map(str.strip, column)) for column in columns]
