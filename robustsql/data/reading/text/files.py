"""Opens text files and workbooks as rows. `folder` holds their copies."""

import glob
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from robustsql.data.reading.options import SourceOptions
from robustsql.data.reading.paths import format_suffix
from robustsql.data.reading.rows import Rows
from robustsql.data.reading.text.sheets import SheetFacts, sheet_to_csv
from robustsql.data.reading.text.staging import open_text_files
from robustsql.engine import Executor


def text_rows(sql: Executor, files: Sequence[Path], options: SourceOptions, folder: Path) -> Rows:
    plain_files = [_unpacked(sql, file, folder / str(at)) for at, file in enumerate(files)]
    view, text = open_text_files(sql, plain_files, options, folder)
    return Rows(view, text=text)


def sheet_rows(sql: Executor, books: Sequence[Path], options: SourceOptions, folder: Path) -> Rows:
    copies = [folder / f"{at}.csv" for at in range(len(books))]
    facts = SheetFacts()
    for workbook, copy in zip(books, copies, strict=True):
        sheet_to_csv(workbook, options.table, copy, facts)
    as_written = replace(options, separator=",", encoding="utf-8")
    view, text = open_text_files(sql, copies, as_written, folder)
    # On a basket's line, every item has the place of the first.
    names = [*text.dialect.columns, *["items"] * text.dialect.holds_baskets]
    last = len(names) - 1
    return Rows(
        view,
        text=text,
        is_sheet=True,
        table=options.table,
        sheet_types={(min(at, last), cell): value for (at, cell), value in facts.types.items()},
        unsaved={
            names[min(at, last)]: cell
            for at, cell in facts.unsaved.items()
            if at <= last or text.dialect.holds_baskets
        },
    )


def _unpacked(sql: Executor, file: Path, stem: Path) -> Path:
    """Python reads the other kinds of compression itself."""
    if file.suffix.lower() != ".zst":
        return file
    copy = stem.with_suffix(format_suffix(file))
    sql.execute("data/reading/text/unpack", packed=glob.escape(str(file)), path=copy)
    return copy
