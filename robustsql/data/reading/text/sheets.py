"""Passes a sheet of an Excel workbook through CSV, a row at a time."""

import csv
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError

from robustsql.data.reading.text.decoding import CHUNK_SIZE
from robustsql.errors import RobustSQLError, unknown

_MERGED = re.compile(rb'<(?:\w+:)?mergeCell [^>]*?ref="([A-Z]+\d+:[A-Z]+\d+)"')
# A formula whose result is empty text has the type "str".
_UNSAVED = re.compile(
    rb'<c r="([A-Z]+\d+)"(?![^>]*t="str")[^>]*><f[^>]*?(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)
# More than the longest formula, so that none is cut between two chunks of the sheet's XML.
_OVERLAP = 1 << 16


@dataclass
class SheetFacts:
    """What text cannot say of a sheet. Columns are counted from 0."""

    # By column and text, each value that `typed_cell` would not get back from its text alone.
    types: dict[tuple[int, str], object] = field(default_factory=dict)
    # A cell of each column that has formulas with no saved value.
    unsaved: dict[int, str] = field(default_factory=dict)


def typed_cell(types: Mapping[tuple[int, str], object], column: int, text: str) -> object:
    """The value that a sheet had where its CSV has this text."""
    if (column, text) in types:
        return types[column, text]
    return float(text) if text and _is_plain_number(text) else text or None


def sheet_to_csv(workbook: Path, wanted: str | None, path: Path, facts: SheetFacts) -> None:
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
            csv.writer(file).writerows(_rows(chosen, facts))
    except (zipfile.BadZipFile, KeyError, ParseError) as error:
        raise RobustSQLError(f"{workbook} is not an Excel workbook: {error}.") from None


def _rows(sheet: Any, facts: SheetFacts) -> Iterator[list[str]]:
    """A cell that is merged down several rows is on each, and an error such as #N/A is empty."""
    from openpyxl.utils.escape import unescape

    merged_until = _look_through(sheet, facts)
    carried: dict[int, tuple[int, str]] = {}
    for number, cells in enumerate(sheet.rows, 1):
        texts = []
        for at, cell in enumerate(cells):
            value = None if cell.data_type == "e" else cell.value
            if isinstance(value, str) and "_x" in value:
                value = re.sub(r"\r\n?", "\n", unescape(value))
            texts.append(text := "" if value is None else str(value))
            if text and typed_cell({}, at, text) != value:
                facts.types[at, text] = value
            if (number, at) in merged_until:
                carried[at] = merged_until[number, at], text
        for at, (last, text) in carried.items():
            if number <= last:
                texts += [""] * (at + 1 - len(texts))
                texts[at] = text
        yield texts


def _look_through(sheet: Any, facts: SheetFacts) -> dict[tuple[int, int], int]:
    """The last row of each merged range, by its first cell.

    A sheet that is read a row at a time tells neither of these nor of formulas, so its XML must.
    """
    from openpyxl.utils.cell import coordinate_to_tuple

    merged_until, text = {}, b""
    with sheet._get_source() as xml:
        while chunk := xml.read(CHUNK_SIZE):
            text = text[-_OVERLAP:] + chunk
            for cell in map(bytes.decode, _UNSAVED.findall(text) if b"<f" in text else ()):
                facts.unsaved.setdefault(coordinate_to_tuple(cell)[1] - 1, cell)
            for span in _MERGED.findall(text) if b"mergeCell" in text else ():
                (top, left), (bottom, _) = map(coordinate_to_tuple, span.decode().split(":"))
                merged_until[top, left - 1] = bottom
    return merged_until


def _has_columns(rows: Iterable[Iterable[object]]) -> bool:
    return any(sum(cell is not None for cell in row) > 1 for row in rows)


def _is_plain_number(text: str) -> bool:
    """Whether the text comes back the same from a number, as 007 does not."""
    try:
        return text[-1].isdigit() and f"{float(text):.15g}" == text
    except ValueError:
        return False
