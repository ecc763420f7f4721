"""Copies the rows of text files into one plain file, which DuckDB's strict reader takes.

The lenient reader would take more, but it drops and joins cells without a word.
"""

import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path

from robustsql.data.reading.options import NO_COLUMN, BasketSource, SourceOptions
from robustsql.data.reading.paths import format_suffix
from robustsql.data.reading.roles import plain
from robustsql.data.reading.text.decoding import (
    CHUNK_SIZE,
    UNPACKING_ERRORS,
    encoding_of,
    open_text,
)
from robustsql.data.reading.text.dialect import FENCE, Dialect, first_lines, read_dialect
from robustsql.data.reading.text.forms import Form, find_form
from robustsql.data.reading.text.original import record_original
from robustsql.engine import Executor, Name, Table
from robustsql.errors import RobustSQLError

_POINT_ZERO = re.compile(r"\.0(?!\d)")
# Such as "Total: 9,835", "(9835 rows)" or "End of report".
_FOOTER = re.compile(
    r"\W*((grand )?(total|sum|count|number of)( \w+){0,2}\W+\d[\d,.]*( \w+)?|grand total"
    r"|\d[\d,.]* (row|record|basket|order|transaction)s( \w+)*( \(.*)?"
    r"|end of \w+|(generated|exported|printed|created) (on|at|by)\b.*|page \d+ of \d+)\W*",
    re.IGNORECASE,
)
_ALL_BUT_QUOTES_AND_NEWLINES = bytes(set(range(256)) - set(b'"\n'))


@dataclass
class Marks:
    """What a file holds that makes it slower to read. Most hold little of it."""

    spaces: bool = False
    # Tabs or line breaks inside cells.
    tabs: bool = False
    # Accents as separate characters, and spaces that do not break.
    lookalikes: bool = False
    # What spreadsheets and databases write for no value.
    errors: bool = False
    # Whole numbers written as 200.0, as pandas does in a column with gaps.
    point_zeros: bool = False
    quotes: bool = False
    open_quotes: bool = False
    backslash_escapes: bool = False

    def look_at(self, text: str, data: bytes, separator: str) -> None:
        self.spaces |= (" " in text and separator != " ") or not text.isascii()
        self.tabs |= "\t" in text and separator != "\t"
        self.lookalikes |= "\xa0" in text or not unicodedata.is_normalized("NFC", text)
        self.errors |= any(mark[0] in text and mark in text for mark in ("#N/A", "\\N", "NULL"))
        self.point_zeros = self.point_zeros or _POINT_ZERO.search(text) is not None
        if '"' in text:
            self.quotes = True
            quotes = data.translate(None, _ALL_BUT_QUOTES_AND_NEWLINES)
            self.open_quotes |= b'"' in quotes.replace(b'""', b"")
            self.tabs |= self.open_quotes
            # Where quotes are doubled instead, a quote after a backslash ends its cell.
            escape = rf'\\"[^"\s{re.escape(separator)}]'
            self.backslash_escapes |= "\\" in text and re.search(escape, text) is not None


@dataclass(frozen=True)
class TextFile:
    dialect: Dialect
    marks: Marks
    # The scratch table of its lines, if DuckDB's reader cannot split them.
    lines: Table | None = None
    # The format of this field that it is in, and the file of the names that it gives its items.
    form: str | None = None
    names: Path | None = None
    # Whether `dialect` is of a plainer copy, which leaves out some of what the format holds.
    is_converted: bool = False


def open_text_files(
    sql: Executor, files: Sequence[Path], options: SourceOptions, folder: Path
) -> tuple[Table, TextFile]:
    """A view of the files' rows, in which every cell is text, exactly as it is written."""
    staged = folder / "rows.txt"
    text = _stage(files, options, staged)
    dialect = text.dialect
    columns = [Name(name) for name in dialect.columns]
    if not text.form:
        record_original(sql, staged, files, dialect)
    if not dialect.holds_baskets and dialect.separator != " ":
        view = sql.scratch_view(
            "data/reading/text/table_rows", path=staged, columns=columns, file=text
        )
        return view, text
    pattern = re.sub(r"(?=[!-~])(\W)", r"\\\1", dialect.separator)
    lines = sql.scratch("data/reading/text/file_lines", path=staged, separator=pattern)
    view = sql.scratch_view(
        "data/reading/text/line_rows", lines=lines, columns=columns, file=text, pattern=pattern
    )
    return view, replace(text, lines=lines)


def _stage(files: Sequence[Path], options: SourceOptions, staged: Path) -> TextFile:
    first, form, marks = None, None, Marks()
    with staged.open("wb") as copy:
        for path in files:
            name = options.label if len(files) == 1 else path
            try:
                readable, dialect, form = _plain(
                    path, options, staged.with_name("plain.txt"), name, is_first=first is None
                )
                if dialect is None:
                    continue
                first = first or dialect
                if _outline(dialect) != _outline(first):
                    raise RobustSQLError(
                        f"{name} differs from the files before it in its separator or columns. "
                        "Narrow the pattern, or give --separator and --layout."
                    )
                # Empty lines stand in for the header, so that an error names the right line.
                copy.write(b"\n" * dialect.lines_above)
                text = ""
                for text in _chunks(readable, dialect):
                    copy.write(data := text.encode())
                    marks.look_at(text, data, dialect.separator)
                if dialect.holds_baskets and not (form or options.layout):
                    _check_last_line(text, name)
            except UnicodeError as error:
                raise RobustSQLError(
                    f"{name} is not text in {getattr(error, 'encoding', 'that encoding')}. "
                    "Name its encoding with --encoding, such as latin-1 or cp1251."
                ) from None
            except UNPACKING_ERRORS as error:
                raise RobustSQLError(f"{name} is damaged or cut short: {error}.") from None
    if first is None:
        raise RobustSQLError(f"{options.label} is empty.")
    if form is None:
        return TextFile(first, marks)
    if form.names and len(files) > 1:
        raise RobustSQLError(f"Each file of {options.label} numbers its own items. Name one.")
    if names := staged.with_name("names.csv") if form.names else None:
        _write(form.names.items(), names, ",")
    first = replace(first, preamble="".join(line + first.newline for line in form.preamble))
    return TextFile(first, marks, form=form.name, names=names, is_converted=not form.is_faithful)


def _check_last_line(text: str, label: object) -> None:
    line = text.rstrip().rpartition("\n")[2]
    if _FOOTER.fullmatch(line):
        raise RobustSQLError(
            f"The last line of {label} ({line!r}) may be a total, a footer or a basket. "
            "Remove it, or give --layout baskets."
        )


def _plain(
    path: Path, options: SourceOptions, copy: Path, label: object, is_first: bool
) -> tuple[Path, Dialect | None, Form | None]:
    """The file, or a plain copy if it is in a format of its own."""
    encoding, suffix = options.encoding or encoding_of(path), format_suffix(path)
    lines = first_lines(path, encoding, options.skip_lines)
    form = find_form(lines, suffix, label)
    if form is None or (options.separator and form.name != "SPMF"):
        # Of many files, some start with a rare item by chance.
        recurs = partial(_recurs, path, encoding) if is_first else bool
        return path, read_dialect(lines, encoding, suffix, options, recurs), None
    with open_text(path, encoding) as file:
        texts = (line.removeprefix("\ufeff") for line in islice(file, options.skip_lines, None))
        _write(form.rewrite(form, texts), copy, form.separator)
    written = replace(options, separator=form.separator, header=form.header, skip_lines=0)
    if form.header == "no" and isinstance(written, BasketSource):
        # Every cell is an item.
        written = replace(written, layout="baskets", basket_col=(NO_COLUMN,))
    return copy, read_dialect(first_lines(copy, "utf-8", 0), "utf-8", suffix, written), form


def _recurs(path: Path, encoding: str, words: set[str]) -> bool:
    """Whether more than one line of a file has any of the words."""
    pattern = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, words))})(?!\w)")
    with open_text(path, encoding) as file:
        return any(islice((line for line in file if pattern.search(line)), 1, None))


def _write(rows: Iterable[Sequence[str]], path: Path, separator: str) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=separator, lineterminator="\n").writerows(rows)


def _outline(dialect: Dialect) -> tuple[object, ...]:
    return dialect.separator, dialect.holds_baskets, [plain(name) for name in dialect.columns]


def _chunks(path: Path, dialect: Dialect) -> Iterator[str]:
    """The lines below the header, many at a time, each ending in a line feed."""
    header = f"\n{dialect.header}\n"
    with open_text(path, dialect.encoding) as file:
        for _ in islice(file, dialect.lines_above):
            pass
        while text := file.read(CHUNK_SIZE) + file.readline():
            text = text.replace("\ufeff", "")
            # Files that were joined end to end repeat their header.
            if dialect.header and dialect.header in text:
                text = f"\n{text}".replace(header, "\n\n")[1:]
            if dialect.is_fenced:
                text = re.sub(f"(?m)^{FENCE} *$", "", text)
            yield text if text.endswith("\n") else f"{text}\n"
