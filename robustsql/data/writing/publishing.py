"""Publishes a table to a database in one transaction, so that its readers never see a part."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from robustsql.data.reading import servers
from robustsql.data.reading.databases import CATALOG_SCHEMA, load_extension
from robustsql.data.reading.paths import DUCKDB_SUFFIXES
from robustsql.data.writing.output import atomic_file
from robustsql.engine import Executor, Name, Table, UserSQL, urls
from robustsql.engine.locks import patiently
from robustsql.errors import RobustSQLError, StepError
from robustsql.workspace.connect import Workspace
from robustsql.workspace.records import all_runs, folded
from robustsql.workspace.tables import portable, row_count, would_empty

DESTINATION = "robustsql_destination"
# The table's comment, by which a later run knows that it may replace the rows.
MARK = "Published by robustsql, which replaces its rows."
# PostgreSQL cuts a longer name short.
MOST_NAME_BYTES = 63
# The types that PostgreSQL lacks, each with one that holds its values.
_POSTGRES_TYPES = {
    "U?TINYINT": "SMALLINT",
    "USMALLINT": "INTEGER",
    "UINTEGER": "BIGINT",
    "UBIGINT": "DECIMAL(20,0)",
    "TIMESTAMP_N?M?S": "TIMESTAMP",
    r"(ENUM|STRUCT|MAP|UNION)\(.*\)|JSON": "VARCHAR",
}


@dataclass(frozen=True)
class Destination:
    """`address` is a DuckDB file, or the URL of PostgreSQL, where `schema` may be empty."""

    address: Path | str
    schema: str
    table: str

    @classmethod
    def named(cls, out: str | os.PathLike[str], table: str) -> Self:
        given = os.fspath(out)
        schema, _, name = table.rpartition(".")
        if not 0 < len(name.encode(errors="replace")) <= MOST_NAME_BYTES or "\0" in table:
            raise RobustSQLError(f"--as is TABLE or SCHEMA.TABLE, of 1 to {MOST_NAME_BYTES} bytes.")
        if urls.is_url(given) and urls.DATABASE_TYPES.get(urls.scheme(given)) == "postgres":
            return cls(urls.escaped(given), schema, name)
        path = Path(urls.local_path(given) or given).expanduser()
        is_named_well = path.suffix.lower() in DUCKDB_SUFFIXES or os.path.isfile(path)  # noqa: PTH113
        if not is_named_well or (urls.is_url(given) and urls.scheme(given) != "duckdb"):
            raise RobustSQLError("With --as, --out is a .duckdb file or a postgresql:// URL.")
        return cls(path, schema or "main", name)

    @property
    def shown(self) -> Path | str:
        return self.address if isinstance(self.address, Path) else urls.redacted(self.address)

    @property
    def is_postgres(self) -> bool:
        return isinstance(self.address, str)

    def is_file(self, db: Workspace | None) -> bool:
        with suppress(OSError):
            return db is not None and isinstance(self.address, Path) and self.address.samefile(db)
        return False


def publish(sql: Executor, rows: Table, destination: Destination, allow_empty: bool) -> None:
    """Make the table, or replace the rows of one that robustsql made.

    The table itself stays, and with it the views, indexes and grants that the user has put on it.
    """
    rows = portable(sql, rows) if destination.is_postgres else rows
    types = sql.columns(rows)
    casts = [
        (Name(name), UserSQL(_postgres_type(kind)))
        for name, kind in types.items()
        if destination.is_postgres
    ]
    # Worked out beforehand, so that the destination is locked only for the copying.
    rows = sql.scratch("workspace/cast_rows", "published_rows", rows=rows, casts=casts)
    database = patiently(lambda: _attach(sql, destination))
    try:
        if not destination.schema:
            first = servers.search_path(sql, database, "postgres")[0]
            destination = replace(destination, schema=first)
        patiently(lambda: _replace_rows(sql, rows, database, destination, allow_empty))
    finally:
        if database == DESTINATION:
            with suppress(StepError):
                sql.execute("workspace/give_back", names=[Name(DESTINATION)])


def _postgres_type(kind: str) -> str:
    element = re.sub(r"(\[\d*\])+$", "", kind)
    fitting = (new for old, new in _POSTGRES_TYPES.items() if re.fullmatch(old, element, re.DOTALL))
    return next(fitting, element) + "[]" * kind[len(element) :].count("[")


def _attach(sql: Executor, destination: Destination) -> str:
    """Give the name under which the destination is attached."""
    address = destination.address
    _, workspace = sql.row("workspace/current_database")
    if destination.is_file(workspace and Path(workspace)):
        ours = (CATALOG_SCHEMA, *(folded(run.name) for run in all_runs(sql)))
        if folded(destination.schema) in ours:
            raise RobustSQLError(f"The schema {destination.schema!r} is robustsql's. Change --as.")
        return sql.session.database
    if isinstance(address, str):
        address = servers.native_url(address)
        sql.session.masks.update(urls.masks(address))
        load_extension(sql, "postgres")
    elif not address.exists():
        # A kill must not leave half a header, on which every later attempt would fail.
        with atomic_file(address) as draft:
            sql.execute("data/writing/publishing/create_database", path=draft.absolute())
            if address.exists():
                draft.unlink()
    sql.execute(
        "data/writing/publishing/attach",
        address=address.resolve() if isinstance(address, Path) else address,
        kind="postgres" if destination.is_postgres else "duckdb",
    )
    return DESTINATION


def _replace_rows(
    sql: Executor, rows: Table, database: str, destination: Destination, allow_empty: bool
) -> None:
    found = sql.rows(
        "data/writing/publishing/existing",
        database=database,
        schema=destination.schema,
        name=destination.table,
    )
    if not found:
        raise RobustSQLError(
            f"{destination.shown} has no schema {destination.schema!r}. Make it, or change --as."
        )
    schema, name = found[0]
    target = Table((database, schema), name or destination.table)
    native = Table((schema,), target.name)
    sql.execute("data/writing/publishing/begin")
    try:
        if name is None:
            sql.execute("data/writing/publishing/create", target=target, rows=rows)
            _mark(sql, target, native, destination)
        else:
            if destination.is_postgres:
                servers.lock_to_write(sql, database, native)
            _check_is_ours(sql, target, native, destination)
            if not (rows.rows or allow_empty) and row_count(sql, target):
                raise RobustSQLError(would_empty(destination.table))
            if added := _added_columns(sql, rows, target):
                sql.execute("data/writing/publishing/add_columns", target=target, added=added)
            if destination.is_postgres:
                _delete_in_postgres(sql, native)
            else:
                sql.execute("data/writing/publishing/delete", target=target)
            sql.execute("data/writing/publishing/insert", target=target, rows=rows)
        sql.execute("data/writing/publishing/commit")
    except BaseException as error:
        with suppress(StepError):
            sql.execute("data/writing/publishing/rollback")
        if isinstance(error, StepError) and "due to lock timeout" in str(error.__cause__):
            raise servers.lock_error(sql, database, native, to_write=True) or error from error
        raise


def _delete_in_postgres(sql: Executor, table: Table) -> None:
    """Delete the table's rows, and none of any other table."""
    template = "data/writing/publishing/postgres_cascades"
    for (other,) in servers.rows(sql, DESTINATION, template, table=str(table)):
        raise RobustSQLError(
            f"To replace the rows of {table.name!r} would delete or change rows of {other}, by "
            "its foreign key. Drop that key, or choose another --as."
        )
    servers.execute(sql, DESTINATION, "data/writing/publishing/postgres_delete", target=table)


def _mark(sql: Executor, target: Table, native: Table, destination: Destination) -> None:
    if destination.is_postgres:
        servers.execute(sql, DESTINATION, "data/writing/publishing/mark", target=native, mark=MARK)
    else:
        sql.execute("data/writing/publishing/mark", target=target, mark=MARK)


def _check_is_ours(sql: Executor, target: Table, native: Table, destination: Destination) -> None:
    if destination.is_postgres:
        template = "data/writing/publishing/postgres_comment"
        comments = servers.rows(sql, DESTINATION, template, table=str(native))
    else:
        database, schema = target.parents
        comments = sql.rows(
            "data/writing/publishing/comment", database=database, schema=schema, name=target.name
        )
    if comments != [(MARK,)]:
        raise RobustSQLError(
            f"{destination.shown} has a {target.name!r} that robustsql did not publish, and will "
            "not replace. Choose another --as."
        )


def _added_columns(sql: Executor, rows: Table, target: Table) -> list[tuple[Name, UserSQL]]:
    """A result may have more columns than the last. To lose or retype one could break a reader."""
    old, new = sql.columns(target), sql.columns(rows)
    for name, kind in old.items():
        if new.get(name) != kind:
            now = f"has it as {new[name]}" if name in new else "lacks it"
            raise RobustSQLError(
                f"The table {target.name!r} has the column {name!r} ({kind}), and this result "
                f"{now}. Drop that table yourself, or choose another --as."
            )
    return [(Name(name), UserSQL(kind)) for name, kind in new.items() if name not in old]
