"""Finds a source by its kind: a file, a URL, a database, a connection or a frame."""

import glob
import os
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

import duckdb

from robustsql.data.reading import databases, servers, stores
from robustsql.data.reading.frames import frame_rows
from robustsql.data.reading.options import SourceOptions
from robustsql.data.reading.paths import file_kind, format_suffix, matching_files
from robustsql.data.reading.rows import Rows
from robustsql.data.reading.text.files import sheet_rows, text_rows
from robustsql.engine import Executor, Table, urls
from robustsql.engine.locks import patiently
from robustsql.errors import RobustSQLError, StepError


def open_source(sql: Executor, options: SourceOptions, cleanup: ExitStack) -> Rows:
    """The rows can be read until `cleanup` closes."""
    try:
        return _Opener(sql, options, cleanup).open()
    except OSError as error:
        cause = error.strerror or error
        raise RobustSQLError(f"Cannot load {options.label}: {cause}.") from error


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
            self._refuse_table()
            return frame_rows(self.sql, source, self.options)
        if isinstance(source, str) and urls.is_url(source):
            return self._url(urls.escaped(source))
        return self._local(source)

    def _folder(self) -> Path:
        """A place for copies, on the disk that the run spills to."""
        spill = self.sql.session.spill_folder
        folder = tempfile.TemporaryDirectory(prefix=f"{spill.name}-", dir=spill.parent)
        return Path(self.cleanup.enter_context(folder)).absolute()

    def _refuse_table(self) -> None:
        if self.options.table:
            raise RobustSQLError(f"{self.options.label} has no tables. Leave out --table.")

    def _connection(self, source: duckdb.DuckDBPyConnection | duckdb.DuckDBPyRelation) -> Rows:
        is_connection = isinstance(source, duckdb.DuckDBPyConnection)
        if not is_connection:
            self._refuse_table()
        copy = self._folder() / "rows.parquet"
        databases.export(self.sql, source, self.options, copy)
        view = self._view("parquet_rows", [copy])
        return Rows(view, table=self.options.table, is_queried=is_connection)

    def _url(self, url: str) -> Rows:
        scheme = urls.scheme(url)
        url = servers.native_url(url) if scheme in urls.DATABASE_TYPES else url
        self.sql.session.masks.update(urls.masks(url))
        if scheme in urls.DATABASE_TYPES:
            return self._database(url, urls.DATABASE_TYPES[scheme])
        if path := urls.local_path(url):
            return self._local(path)
        if scheme not in urls.STORE_EXTENSIONS:
            known = ", ".join((*urls.DATABASE_TYPES, "sqlite", *urls.STORE_EXTENSIONS))
            raise RobustSQLError(f"Cannot read {scheme}:// URLs. Choose from: {known}.")
        databases.load_extension(self.sql, urls.STORE_EXTENSIONS[scheme])
        store = stores.Store(self.sql, is_local=False)
        # A web server lists no folders.
        is_listed = scheme not in ("http", "https")
        if is_listed and "*" not in url and (rows := self._lake(store, url.rstrip("/"))):
            return rows
        if not (files := stores.remote_files(self.sql, url)):
            raise RobustSQLError(
                f"There is no file at {self.options.label}. Name a file, or a pattern with a *."
            )
        if is_listed:
            store.refuse_parts(files)
        if all(format_suffix(stores.name_in(each)) == ".parquet" for each in files):
            self._refuse_table()
            return Rows(self.sql.scratch_view("data/reading/rows/parquet_rows", files=files))
        return self._files(stores.downloaded(self.sql, files, self._folder()))

    def _local(self, source: str | os.PathLike[str]) -> Rows:
        store = stores.Store(self.sql, is_local=True)
        path = Path(source).expanduser().resolve()
        if path.exists() and (rows := self._lake(store, path.as_posix())):
            return rows
        files = matching_files(source)
        store.refuse_parts([each.resolve().as_posix() for each in files])
        return self._files(files)

    def _lake(self, store: stores.Store, place: str) -> Rows | None:
        if not (view := store.lake_table(place)):
            return None
        self._refuse_table()
        return Rows(view)

    def _files(self, files: Sequence[Path]) -> Rows:
        # Even to look at the workspace's first bytes would give up this process's lock on it.
        if databases.is_workspace(self.sql, files[0]):
            return self._tables(self.sql.session.database)
        if not any(each.stat().st_size for each in files):
            raise RobustSQLError(f"{self.options.label} is empty.")
        kind = file_kind(files[0])
        if kind in ("duckdb", "sqlite"):
            if len(files) > 1:
                raise RobustSQLError(f"{self.options.label} matches several databases. Name one.")
            return patiently(lambda: self._database_file(files[0], kind))
        if kind == "sheet":
            return sheet_rows(self.sql, files, self.options, self._folder())
        self._refuse_table()
        if kind != "text":
            return Rows(self._view(f"{kind}_rows", files))
        return text_rows(self.sql, files, self.options, self._folder())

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
            view = databases.unrounded(self.sql, view, database)
            return Rows(view, database=database, is_queried=True)
        table = databases.find_table(self.sql, database, self.options.table)
        return Rows(databases.readable(self.sql, table), database=database, table=table.name)
