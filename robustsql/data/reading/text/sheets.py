"""Passes a sheet of an Excel workbook through CSV, a row at a time."""

import csv
import zipfile
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from xml.etree.ElementTree import ParseError

from robustsql.errors import RobustSQLError, unknown


def sheet_to_csv(workbook: Path, wanted: str | None, path: Path) -> None:
    import openpyxl

    try:
        with (
            workbook.open("rb") as stream,
            closing(openpyxl.load_workbook(stream, read_only=True, data_only=True)) as book,
            path.open("w", encoding="utf-8", newline="") as file,
        ):
            sheets = {sheet.title.casefold(): sheet for sheet in book.worksheets}
            for sheet in sheets.values():
                # Some programs record a wrong size, which would cut the sheet short.
                sheet.reset_dimensions()
            filled = [each for each in sheets.values() if any(map(any, each.values))]
            # A sheet of notes beside the data leaves no doubt.
            filled = [each for each in filled if _has_columns(each.values)] or filled
            titles = [each.title for each in filled]
            if wanted is None and len(filled) != 1:
                raise RobustSQLError(
                    f"{workbook} has {len(filled)} sheets with data. "
                    f"Choose one with --table: {', '.join(titles)}."
                )
            if wanted is not None and wanted.casefold() not in sheets:
                raise unknown("sheet", wanted, titles)
            chosen = filled[0] if wanted is None else sheets[wanted.casefold()]
            csv.writer(file).writerows(chosen.values)
    except (zipfile.BadZipFile, KeyError, ParseError) as error:
        raise RobustSQLError(f"{workbook} is not an Excel workbook: {error}.") from None


def csv_to_sheet(path: Path, title: str | None, workbook: Path) -> None:
    import openpyxl
    from openpyxl.cell import WriteOnlyCell

    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet(title)

    def cell(text: str) -> object:
        if not text or _is_plain_number(text):
            return float(text) if text else None
        written = WriteOnlyCell(sheet, text)
        # Text that starts with "=" would else become a formula.
        written.data_type = "s"
        return written

    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.reader(file):
            sheet.append([cell(text) for text in row])
    book.save(workbook)


def _has_columns(rows: Iterable[Iterable[object]]) -> bool:
    return any(sum(cell is not None for cell in row) > 1 for row in rows)


def _is_plain_number(text: str) -> bool:
    """Whether the text comes back the same from a number, as 007 does not."""
    try:
        return text[-1].isdigit() and f"{float(text):.15g}" == text
    except ValueError:
        return False
