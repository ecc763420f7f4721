"""Lays out tables for a terminal."""

import math
import re
from collections.abc import Sequence

from rich.box import Box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Column, Table

from robustsql.printable import plain

GAP = 2
# No frame: only a line of dashes below the header.
HEADER_RULE = Box("    \n    \n -  \n" + "    \n" * 5, ascii=True)
# Text is not wrapped narrower than this: past it, each row is shown as a block of its own.
NARROWEST_TEXT = 12
# The header of a column of numbers wraps past this.
WIDEST_HEADER = 24
MOST_CELL_CHARACTERS = 2000


def table_lines(names: Sequence[str], rows: Sequence[Sequence[object]], width: int) -> list[str]:
    """A table no wider than `width`. Text wraps, and numbers stay whole."""
    headers = [plain(name) for name in names]
    values = [[row[at] for row in rows] for at in range(len(names))]
    cells = [_as_text(column) for column in values]
    table = _grid(headers, values, cells, width) or _blocks(headers, cells, width)
    console = Console(width=width, markup=False, emoji=False, highlight=False)
    lines = console.render_lines(table, console.options.update(width=width), pad=False)
    return ["".join(piece.text for piece in line).rstrip() for line in lines]


def _grid(
    headers: list[str], values: list[list[object]], cells: list[list[str]], width: int
) -> Table | None:
    """None if the columns cannot stand side by side."""
    room = width - GAP * (len(headers) - 1)
    widest = [max(map(cell_len, column), default=1) for column in cells]
    if sum(map(max, widest, map(cell_len, headers))) > room:
        headers = [re.sub("(?<=_)(?=.)", "\n", each) for each in headers]
    columns = []
    for header, column, longest in zip(headers, values, widest, strict=True):
        header_width = max(map(cell_len, header.split("\n")))
        if any(isinstance(each, int | float) for each in column):
            # Rich narrows only the columns that have no width.
            fixed = max(longest, min(header_width, WIDEST_HEADER))
            columns.append(Column(header, justify="right", overflow="fold", width=fixed))
            room -= fixed
        else:
            columns.append(Column(header, overflow="fold"))
            room -= min(max(longest, header_width), NARROWEST_TEXT)
    if room < 0:
        return None
    table = Table(*columns, box=HEADER_RULE, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for row in zip(*cells, strict=True):
        table.add_row(*row)
    return table


def _blocks(headers: list[str], cells: list[list[str]], width: int) -> Table:
    """Each row as a block of its own, with a line for each column."""
    labels = Column(overflow="fold", max_width=width // 3)
    table = Table.grid(labels, Column(overflow="fold"), padding=(0, GAP, 0, 0))
    for number, row in enumerate(list(zip(*cells, strict=True)) or [("",) * len(headers)]):
        if number:
            table.add_row()
        for pair in zip(headers, row, strict=True):
            table.add_row(*pair)
    return table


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
