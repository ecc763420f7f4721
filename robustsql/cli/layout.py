"""Lays out text and tables for a terminal."""

import math
import re
import sys
import textwrap
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from rich.cells import cell_len, chop_cells

from robustsql.printable import plain

PROSE_WIDTH = 80
GAP = "  "
# Text is not wrapped narrower than this: past it, each row is shown as a block of its own.
NARROWEST_TEXT = 12
MOST_CELL_CHARACTERS = 2000

# A flag stays on one line with its value.
_FLAG_OR_WORD = re.compile(r"""(?:--\S+ (?!--))?(?:"[^"]*"|'[^']*'|\S)+""")


def wrapped(text: str, width: int, indent: str = "  ") -> list[str]:
    if cell_len(text) <= width:
        return [text]
    lines = textwrap.wrap(text, width, break_on_hyphens=False, subsequent_indent=indent)
    return [piece for line in lines for piece in chop_cells(line, width)] or [""]


def shell_lines(command: str, width: int) -> str:
    """A command, indented and continued over as many lines as it needs."""
    lines = [" "]
    for word in _FLAG_OR_WORD.findall(command):
        if len(f"{lines[-1]} {word} \\") > width:
            lines.append("   ")
        lines[-1] += f" {word}"
    return " \\\n".join(lines)


def error_text(error: Exception) -> str:
    """Wrapped on a screen. In a log or a pipe an error stays on its line, to be searched for."""
    lines = plain(str(error), allowed="\n").split("\n")
    if sys.stderr.isatty():
        width = PROSE_WIDTH - len("Error: ")
        lines = [piece for line in lines for piece in wrapped(line, width, indent="")]
    return "\n".join(lines)


def table_lines(
    names: Sequence[str], rows: Sequence[Sequence[object]], width: int
) -> Iterator[str]:
    """A table no wider than `width`. Text wraps, and numbers stay whole."""
    headers = [plain(name) for name in names]
    values = [[row[at] for row in rows] for at in range(len(names))]
    columns = [_as_text(column) for column in values]
    are_numbers = [any(isinstance(each, int | float) for each in column) for column in values]
    widths = _fitted_widths(headers, columns, are_numbers, width)
    if widths is None:
        yield from _blocks(headers, columns, width)
        return
    rule = ["-" * each for each in widths]
    header_cells = list(map(_header_lines, headers, widths))
    yield from _side_by_side(header_cells, widths, are_numbers)
    for row in (rule, *zip(*columns, strict=True)):
        yield from _side_by_side(list(map(wrapped, row, widths)), widths, are_numbers)


def _as_text(column: Sequence[object]) -> list[str]:
    numbers = [each for each in column if isinstance(each, float) and math.isfinite(each)]
    decimals = max(
        (len(f"{each:.4f}".rstrip("0").partition(".")[2]) for each in numbers), default=0
    )
    return [_cell_text(each, decimals) for each in column]


def _cell_text(value: object, decimals: int) -> str:
    if value is None:
        return ""
    if isinstance(value, float):
        is_extreme = value != 0 and not 1e-3 <= abs(value) < 1e15
        return f"{value:.2g}" if is_extreme else f"{value:.{decimals}f}"
    text = str(value)
    return plain(text[:MOST_CELL_CHARACTERS]) + "..." * (len(text) > MOST_CELL_CHARACTERS)


def _header_words(header: str) -> list[str]:
    return re.findall(r"[^_ ]*[_ ]|[^_ ]+", header)


def _header_lines(header: str, width: int) -> list[str]:
    """A header breaks after an underscore or a space."""
    lines = [""]
    for word in _header_words(header):
        if lines[-1] and cell_len(lines[-1] + word) > width:
            lines.append("")
        lines[-1] += word
    return [piece for line in lines for piece in wrapped(line, width)]


def _fitted_widths(
    headers: list[str], columns: list[list[str]], are_numbers: list[bool], width: int
) -> list[int] | None:
    """Narrow the widest column that can give way, until the table fits. None if it cannot."""
    widths, least = [], []
    for header, column, is_number in zip(headers, columns, are_numbers, strict=True):
        widest = max(map(cell_len, column), default=1)
        longest_word = max(map(cell_len, _header_words(header)), default=1)
        widths.append(min(width, max(widest, cell_len(header), 1)))
        least.append(
            max(min(longest_word, NARROWEST_TEXT), widest)
            if is_number
            else min(max(longest_word, widest), NARROWEST_TEXT)
        )
    room = width - len(GAP) * (len(headers) - 1)
    if sum(least) > room:
        return None
    while sum(widths) > room:
        can_narrow = (at for at, each in enumerate(widths) if each > least[at])
        widths[max(can_narrow, key=widths.__getitem__)] -= 1
    return widths


def _side_by_side(
    cells: list[list[str]], widths: list[int], are_numbers: list[bool]
) -> Iterator[str]:
    for line in zip_longest(*cells, fillvalue=""):
        padded = []
        for text, width, is_number in zip(line, widths, are_numbers, strict=True):
            padding = " " * (width - cell_len(text))
            padded.append(padding + text if is_number else text + padding)
        yield GAP.join(padded).rstrip()


def _blocks(headers: list[str], columns: list[list[str]], width: int) -> Iterator[str]:
    label_width = min(max(map(cell_len, headers)), width // 3)
    widths = [label_width, width - label_width - len(GAP)]
    for number, row in enumerate(list(zip(*columns, strict=True)) or [("",) * len(headers)]):
        if number:
            yield ""
        for pair in zip(headers, row, strict=True):
            yield from _side_by_side(list(map(wrapped, pair, widths)), widths, [False, False])
