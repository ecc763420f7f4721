"""Opens any source as a view of its rows, for as long as it takes to read them."""

import glob
import os
import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import Any

import duckdb

from robustsql.data.reading import databases
from robustsql.data.reading.columns import Column, Tidying, column_of, given_column, known_column
from robustsql.data.reading.frames import plain_frame
from robustsql.data.reading.options import BasketSource, GroupOptions, SourceOptions
from robustsql.data.reading.paths import file_kind, format_suffix, matching_files
from robustsql.data.reading.text.sheets import sheet_to_csv
from robustsql.data.reading.text.staging import TextFile, open_text_files
from robustsql.engine import Executor, Table, UserSQL, templates, urls
from robustsql.errors import RobustSQLError, StepError

# Columns that the loader adds to the source's.
ROW_NUMBER = "robustsql_row"
GROUP = "robustsql_group"


@dataclass(frozen=True)
class Rows:
    view: Table
    columns: tuple[Column, ...] = ()
    # The rows before --where chose among them.
    unfiltered: Table | None = None
    # How a text file or a sheet is written.
    text: TextFile | None = None
    is_sheet: bool = False
    # The attached database that the rows are from, and their table's name there.
    database: str | None = None
    table: str | None = None
    # Whether the user's --query has been run already.
    is_queried: bool = False

    @property
    def has_names(self) -> bool:
        """Whether the columns have names of their own."""
        if self.text and not self.is_queried:
            return self.text.dialect.header is not None
        return not all(str(each).isdigit() for each in self.columns)


@contextmanager
def open_rows(sql: Executor, options: SourceOptions) -> Iterator[Rows]:
    try:
        with ExitStack() as cleanup:
            try:
                rows = _Opener(sql, options, cleanup).open()
            except OSError as error:
                cause = error.strerror or error
                raise RobustSQLError(f"Cannot load {options.label}: {cause}.") from error
            if options.query and not rows.is_queried:
                rows = _queried(sql, rows, options.query)
            yield _gathered(sql, _filtered(sql, with_columns(sql, rows), options), options)
            if rows.text and rows.text.lines:
                sql.drop(rows.text.lines)
    except StepError as error:
        if message := _about_the_data(error):
            raise StepError(f"{options.label}: {message}", error.step, error.sql) from None
        raise


def with_columns(sql: Executor, rows: Rows) -> Rows:
    marks = rows.text and rows.text.marks
    tidying = Tidying(marks.spaces, marks.tabs, marks.lookalikes) if marks else Tidying()
    types = sql.columns(rows.view)
    columns = [column_of(name, types[name], tidying) for name in types if name != ROW_NUMBER]
    if rows.text and not rows.is_queried and not rows.text.dialect.holds_baskets:
        columns = columns[: len(columns) - rows.text.dialect.filler_columns]
    return replace(rows, columns=tuple(columns))


def numbered(sql: Executor, rows: Rows) -> Table:
    """The rows, with their places in the source."""
    if ROW_NUMBER in sql.columns(rows.view):
        return rows.view
    return sql.scratch_view("data/reading/rows/numbered_rows", rows=rows.view)


@dataclass
class _Opener:
    sql: Executor
    options: SourceOptions
    cleanup: ExitStack

    def open(self) -> Rows:
        if storage := self.sql.storage:
            given = self.options
            view, schema = storage.source_rows(given.source, given.label, given.table, given.query)
            return Rows(view, database=schema, table=self.options.table, is_queried=True)
        source = self.options.data
        if isinstance(source, duckdb.DuckDBPyConnection | duckdb.DuckDBPyRelation):
            return self._connection(source)
        if not isinstance(source, str | os.PathLike):
            return self._frame(source)
        if isinstance(source, str) and urls.is_url(source):
            return self._url(urls.escaped(source))
        return self._files(matching_files(source))

    def _folder(self) -> Path:
        """A place for copies, on the disk that the run spills to."""
        spill = self.sql.session.spill_folder
        folder = tempfile.TemporaryDirectory(prefix=f"{spill.name}-", dir=spill.parent)
        return Path(self.cleanup.enter_context(folder)).absolute()

    def _refuse_table(self) -> None:
        if self.options.table:
            raise RobustSQLError(f"{self.options.label} has no tables. Leave out --table.")

    def _frame(self, frame: Any) -> Rows:
        self._refuse_table()
        if hasattr(type(frame), "reset_index"):
            frame = plain_frame(frame, self.options)
        try:
            return Rows(self.sql.register(f"frame_{len(self.sql.steps)}", frame))
        except duckdb.Error as error:
            raise RobustSQLError(
                f"Cannot read {self.options.label}. A source is a file, a URL, a DataFrame with "
                "columns, an Arrow table, or a DuckDB relation or connection."
            ) from error

    def _connection(self, source: duckdb.DuckDBPyConnection | duckdb.DuckDBPyRelation) -> Rows:
        is_connection = isinstance(source, duckdb.DuckDBPyConnection)
        if not is_connection:
            self._refuse_table()
        copy = self._folder() / "rows.parquet"
        databases.export(self.sql, source, self.options, copy)
        view = self._view("parquet_rows", [copy])
        return Rows(view, table=self.options.table, is_queried=is_connection)

    def _url(self, url: str) -> Rows:
        self.sql.session.masks.update(urls.masks(url))
        scheme = urls.scheme(url)
        if scheme in urls.DATABASE_TYPES:
            return self._database(url, urls.DATABASE_TYPES[scheme])
        if path := urls.local_path(url):
            return self._files(matching_files(path))
        if scheme not in urls.STORE_EXTENSIONS:
            known = ", ".join((*urls.DATABASE_TYPES, "sqlite", *urls.STORE_EXTENSIONS))
            raise RobustSQLError(f"Cannot read {scheme}:// URLs. Choose from: {known}.")
        databases.load_extension(self.sql, urls.STORE_EXTENSIONS[scheme])
        name = PurePosixPath(url.partition("?")[0])
        if format_suffix(name) == ".parquet":
            self._refuse_table()
            return Rows(self.sql.scratch_view("data/reading/rows/parquet_rows", files=[url]))
        folder, copies = self._folder(), []
        for at, (each,) in enumerate(self.sql.rows("data/reading/rows/remote_files", pattern=url)):
            copies.append(folder / f"{at}{''.join(name.suffixes[-2:])}")
            self.sql.execute("data/reading/rows/download", url=each, path=copies[-1])
        if not copies:
            raise RobustSQLError(f"There is no file at {self.options.label}.")
        return self._files(copies)

    def _files(self, files: Sequence[Path]) -> Rows:
        # Even to look at the workspace's first bytes would give up this process's lock on it.
        if databases.is_workspace(self.sql, files[0]):
            return self._tables(databases.WORKSPACE)
        if not any(each.stat().st_size for each in files):
            raise RobustSQLError(f"{self.options.label} is empty.")
        kind = file_kind(files[0])
        if kind in ("duckdb", "sqlite"):
            if len(files) > 1:
                raise RobustSQLError(f"{self.options.label} matches several databases. Name one.")
            return self._database_file(files[0], kind)
        if kind == "sheet":
            return self._sheets(files)
        self._refuse_table()
        if kind != "text":
            return Rows(self._view(f"{kind}_rows", files))
        folder = self._folder()
        plain_files = [self._unpacked(file, folder / str(at)) for at, file in enumerate(files)]
        view, text = open_text_files(self.sql, plain_files, self.options, folder)
        return Rows(view, text=text)

    def _unpacked(self, file: Path, stem: Path) -> Path:
        """Python reads the other kinds of compression itself."""
        if file.suffix.lower() != ".zst":
            return file
        copy = stem.with_suffix(format_suffix(file))
        self.sql.execute("data/reading/text/unpack", packed=glob.escape(str(file)), path=copy)
        return copy

    def _sheets(self, workbooks: Sequence[Path]) -> Rows:
        folder = self._folder()
        copies = [folder / f"{at}.csv" for at in range(len(workbooks))]
        for workbook, copy in zip(workbooks, copies, strict=True):
            sheet_to_csv(workbook, self.options.table, copy)
        as_written = replace(self.options, separator=",", encoding="utf-8")
        view, text = open_text_files(self.sql, copies, as_written, folder)
        return Rows(view, text=text, is_sheet=True, table=self.options.table)

    def _view(self, template: str, files: Sequence[Path]) -> Table:
        patterns = [glob.escape(str(each)) for each in files]
        return self.sql.scratch_view(f"data/reading/rows/{template}", files=patterns)

    def _database_file(self, path: Path, kind: str) -> Rows:
        try:
            return self._database(path.absolute(), kind)
        except StepError as error:
            if "Unique file handle conflict" in str(error.__cause__):
                # This process has the file open, and DuckDB shares it between like connections.
                for read_only in (True, False):
                    with suppress(duckdb.Error), duckdb.connect(path, read_only) as connection:
                        return self._connection(connection)
            raise

    def _database(self, address: str | Path, kind: str) -> Rows:
        return self._tables(self.cleanup.enter_context(databases.attached(self.sql, address, kind)))

    def _tables(self, database: str) -> Rows:
        if self.options.query:
            view = databases.run_query(self.sql, self.options.query, database, None)
            self.cleanup.callback(databases.drop_result, self.sql, view)
            return Rows(view, database=database, is_queried=True)
        table = databases.find_table(self.sql, database, self.options.table)
        return Rows(databases.readable(self.sql, table), database=database, table=table.name)


def _queried(sql: Executor, rows: Rows, query: str) -> Rows:
    source = rows.view
    if rows.text:
        types = _types_in(sql, with_columns(sql, rows), query, exactly=True)
        source = sql.scratch_view("data/reading/rows/typed_rows", rows=source, types=types)
    result = databases.run_query(sql, query, None, source)
    if rows.text:
        columns = with_columns(sql, replace(rows, view=result, is_queried=True)).columns
        result = sql.scratch_view("data/reading/rows/text_rows", rows=result, columns=columns)
    return replace(rows, view=result, is_queried=True)


def _filtered(sql: Executor, rows: Rows, options: SourceOptions) -> Rows:
    """Apply --where, and work out a --group-by that is an expression."""
    group = options.group_by if isinstance(options, GroupOptions) else None
    if group and ("(" not in group or group in map(str, rows.columns)):
        group = None
    if not (options.where or group):
        return rows
    if sql.storage:
        view = sql.storage.chosen_rows(rows.view, options.where, group, GROUP)
    else:
        view = _chosen_rows(sql, rows, options.where, group)
    grouped = [column_of(GROUP, sql.columns(view)[GROUP], Tidying())] if group else []
    unfiltered = rows.view if options.where else None
    return replace(rows, view=view, unfiltered=unfiltered, columns=(*rows.columns, *grouped))


def _chosen_rows(sql: Executor, rows: Rows, condition: str | None, group: str | None) -> Table:
    expressions = f"{condition or ''} {group or ''}"
    params = {
        "rows": rows.view,
        "types": _types_in(sql, rows, expressions, exactly=False) if rows.text else [],
        "condition": condition and UserSQL(condition),
        "group": group and UserSQL(group),
    }
    checked = sql.checked_query(templates.render("data/reading/rows/chosen_rows", params))
    with databases.read_only(sql):
        sql.rows("data/reading/databases/plan", query=checked)
    return sql.scratch_view("data/reading/rows/chosen_rows", **params)


def _gathered(sql: Executor, rows: Rows, options: SourceOptions) -> Rows:
    """A table with an item in each cell, as pandas reads a basket file, with a list in each row."""
    if options.layout != "baskets" or options.item_col or not isinstance(options, BasketSource):
        return rows
    owner = [given_column(rows.columns, each) for each in options.basket_col]
    owner = owner or list(filter(None, [known_column(rows.columns, "basket")]))
    cells = [each for each in rows.columns if each not in owner]
    if len(cells) < 2 or known_column(cells, "item") or any(each.is_list for each in cells):
        return rows
    view = sql.scratch_view(
        "data/reading/rows/gathered_rows", rows=rows.view, owner=owner, cells=cells
    )
    return with_columns(sql, replace(rows, view=view))


def _types_in(sql: Executor, rows: Rows, text: str, exactly: bool) -> list[tuple[Column, str]]:
    """The types of the columns that the user's SQL names, so that `Quantity > 0` is arithmetic."""
    words = text.casefold()
    used = [each for each in rows.columns if str(each).casefold() in words and not each.is_list]
    if not used:
        return []
    types = sql.row("data/reading/rows/column_types", rows=rows.view, columns=used, exactly=exactly)
    return list(zip(used, types, strict=True))


def _about_the_data(error: StepError) -> str | None:
    """DuckDB's complaint about a line or a value, in the user's terms."""
    cause = str(error.__cause__)
    if own := re.search(r"robustsql: (.*?)( SQLSTATE.*)?$", cause.partition("\n\nLINE ")[0], re.M):
        return own[1]
    if not (line := re.search(r"CSV Error on Line: (\d+)\s+Original Line: \s*(.{0,60})", cause)):
        return None
    if cells := re.search(r"Expected Number of Columns: (\d+) Found: (\d+)", cause):
        relation = "more" if int(cells[2]) > int(cells[1]) else "fewer"
        problem = f"has {relation} cells than the table. Mend it, or give --separator or --layout"
    elif "unterminated quote" in cause:
        problem = "has a quote that is not closed. Close it, or double it inside quotes"
    elif "line size" in cause:
        problem = "is longer than 2 MB. Save the data with a row per item"
    else:
        return None
    return f"line {line[1]} ({line[2]!r}) {problem}."
