"""Writes rows in the dialect of the text file that they came from."""

import shutil
from pathlib import Path

from robustsql.data.reading.paths import SHEET_SUFFIXES
from robustsql.data.reading.rows import Rows
from robustsql.data.reading.text.decoding import open_text
from robustsql.data.reading.text.sheets import csv_to_sheet
from robustsql.engine import Executor, Name, Table


def write_like(sql: Executor, edited: Table, source: Rows, draft: Path) -> None:
    """Every line is written afresh by one rule, so an edited line looks like any other.

    A title is left out: it may give the old number of rows.
    """
    assert source.text
    dialect = source.text.dialect
    body = draft.with_name(f"{draft.name}.body")
    is_quoted = [*dialect.is_quoted, *[False] * len(dialect.columns)]
    lines = sql.scratch_view(
        "data/writing/edited/text_lines",
        rows=edited,
        file=source.text,
        quoting=list(zip(map(Name, dialect.columns), is_quoted, strict=False)),
        quotes_items=all(dialect.is_quoted[len(dialect.columns) :][:2]),
    )
    sql.execute("data/writing/edited/write_lines", lines=lines, path=body, newline=dialect.newline)
    is_sheet = draft.suffix.lower() in SHEET_SUFFIXES
    path = draft.with_name(f"{draft.name}.csv") if is_sheet else draft
    with (
        open_text(body, "utf-8", newline="") as rows,
        open_text(path, dialect.encoding, "w", newline="") as file,
    ):
        if dialect.header is not None:
            file.write(dialect.header + dialect.newline)
        shutil.copyfileobj(rows, file)
    if is_sheet:
        csv_to_sheet(path, source.table, draft)
