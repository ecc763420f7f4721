"""Writes an Excel workbook, a row at a time."""

import csv
from collections.abc import Mapping, Sequence
from itertools import chain, repeat
from pathlib import Path

from robustsql.data.reading.text.sheets import typed_cell


def csv_to_sheet(
    path: Path,
    workbook: Path,
    title: str | None,
    types: Mapping[tuple[int, str], object],
    places: Sequence[int],
) -> None:
    """Give each cell the type that it had in the source's sheet.

    `places` are the columns' positions there. The last also stands for any that follow it.
    """
    import openpyxl
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet(title)

    def cell(place: int, text: str) -> object:
        value = typed_cell(types, place, text)
        if not isinstance(value, str):
            return value
        escaped = ILLEGAL_CHARACTERS_RE.sub(lambda found: f"_x{ord(found[0]):04X}_", value)
        written = WriteOnlyCell(sheet, escaped)
        # Text that starts with "=" would else become a formula.
        written.data_type = "s"
        return written

    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.reader(file):
            sheet.append(list(map(cell, chain(places, repeat(places[-1])), row)))
    book.save(workbook)
