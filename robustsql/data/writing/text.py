"""Writes rows in the dialect of the text file that they came from."""

import re
import shutil
from pathlib import Path

from robustsql.data.reading.paths import SHEET_SUFFIXES
from robustsql.data.reading.text.decoding import open_text
from robustsql.data.writing.selection import Selection
from robustsql.data.writing.sheets import csv_to_sheet
from robustsql.engine import Executor, Name, Table


def write_like(sql: Executor, edited: Table, selection: Selection, draft: Path) -> None:
    """Every line is written afresh by one rule, so an edited line looks like any other.

    A title is left out: it may give the old number of rows.
    """
    source = selection.rows
    assert source.text
    dialect = source.text.dialect
    body = draft.with_name(f"{draft.name}.body")
    is_quoted = [*dialect.is_quoted, *[False] * len(dialect.columns)]
    gone = [at for at, name in enumerate(dialect.columns) if name in selection.left_out]
    lines = sql.scratch_view(
        "data/writing/edited/text_lines",
        rows=edited,
        file=source.text,
        quoting=[
            (Name(name), is_quoted[at]) for at, name in enumerate(dialect.columns) if at not in gone
        ],
        header_width=dialect.header_width - len(gone),
        quotes_items=all(dialect.is_quoted[len(dialect.columns) :][:2]),
    )
    sql.execute("data/writing/edited/write_lines", lines=lines, path=body, newline=dialect.newline)
    is_sheet = draft.suffix.lower() in SHEET_SUFFIXES
    path = draft.with_name(f"{draft.name}.csv") if is_sheet else draft
    with (
        open_text(body, "utf-8", newline="") as rows,
        open_text(path, dialect.encoding, "w", newline="") as file,
    ):
        file.write(dialect.preamble)
        if dialect.header is not None:
            file.write(_without(gone, dialect.header, dialect.separator) + dialect.newline)
        shutil.copyfileobj(rows, file)
    if is_sheet:
        places = [at for at in range(len(dialect.columns) + 1) if at not in gone]
        csv_to_sheet(path, draft, source.table, source.sheet_types, places)


def _without(places: list[int], line: str, separator: str) -> str:
    """A line less the cells at these places. The others keep their quotes and spaces."""
    if not places:
        return line
    cell = rf'( *"(?:[^"]|"")*" *|.*?){re.escape(separator)}'
    cells = re.findall(cell, line + separator, re.DOTALL)
    cells = list(filter(None, cells)) if separator == " " else cells
    return separator.join(each for at, each in enumerate(cells) if at not in places)
