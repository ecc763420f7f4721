"""Speaks to PostgreSQL, MySQL and SQLite in their own SQL, where DuckDB's connectors fall short."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from robustsql.engine import Executor, Name, Table, templates, urls
from robustsql.engine.locks import LockedError, patiently
from robustsql.errors import RobustSQLError

# The parameters of SQLAlchemy's drivers that DuckDB's connector knows by another name, or that
# only tune the driver (None). Any other is passed on, so that none about security is lost.
_PARAMETERS = {
    "mysql": {
        **dict.fromkeys(
            "autocommit binary_prefix charset collation connect_timeout local_infile "  # noqa: SIM905
            "read_timeout use_pure use_unicode write_timeout".split()
        ),
        **{f"ssl_{end}": f"ssl-{end}" for end in ("ca", "capath", "cert", "cipher", "key", "mode")},
        "unix_socket": "socket",
    },
    "postgres": {"prepared_statement_cache_size": None, "async_fallback": None, "ssl": "sslmode"},
}
_MYSQL_SETTINGS = {
    # Otherwise each rating from 1 to 5 in such a column would be 1.
    "mysql_tinyint1_as_boolean": False,
    # MySQL takes 'a', 'A' and 'a ' for the same text, so it is not asked to compare any.
    "mysql_experimental_filter_pushdown": False,
    "mysql_aggregate_pushdown_enabled": False,
    "mysql_order_pushdown_enabled": False,
    # Otherwise a large table would be cut off after five minutes.
    "mysql_query_timeout_enabled": False,
    # Otherwise the date 0000-00-00 would stop the run.
    "mysql_incomplete_dates_as_nulls": True,
}


def native_url(url: str) -> str:
    """An escaped URL, as DuckDB's connector takes it."""
    kind = urls.DATABASE_TYPES[urls.scheme(url)]
    address, _, query = url.partition("://")[2].partition("?")
    parameters = []
    for name, _, value in (each.partition("=") for each in query.split("&") if each):
        if known_as := _PARAMETERS[kind].get(name, name):
            parameters.append(f"{known_as}={value}")
    return f"{kind}://{address}" + "?" * bool(parameters) + "&".join(parameters)


def prepare(sql: Executor, address: str | Path, kind: str) -> None:
    """Do what has to come before a database is attached."""
    if kind == "mysql":
        known = {name for (name,) in sql.rows("data/reading/servers/settings")}
        wanted = [(Name(name), value) for name, value in _MYSQL_SETTINGS.items() if name in known]
        sql.execute("data/reading/servers/set", settings=wanted)
    elif kind == "sqlite":
        # The connector waits too, but in silence.
        uri = f"{Path(address).as_uri()}?mode=ro"
        try:
            with closing(sqlite3.connect(uri, timeout=0, uri=True)) as connection:
                connection.execute("pragma schema_version")
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                holder = f"{address} is locked by a program that is writing to it"
                raise LockedError(holder, "Close that, or raise --wait.", "sqlite", "") from error


def search_path(sql: Executor, database: str, kind: str) -> list[str]:
    """The schemas in which a bare name is looked for. On MySQL it is the URL's database."""
    if kind == "postgres":
        found = rows(sql, database, "data/reading/servers/postgres_search_path")
        return [name for (name,) in found] or ["public"]
    if kind != "mysql":
        return ["main"]
    ((name,),) = rows(sql, database, "data/reading/servers/mysql_database", kind)
    if name is None:
        raise RobustSQLError("The URL names no database. End it with one: mysql://user@host/shop.")
    return [name]


def execute(sql: Executor, database: str, template: str, /, **params: object) -> None:
    """Run a statement on PostgreSQL, in the session's open transaction."""
    statement = templates.render(template, params)
    sql.execute("data/reading/servers/execute", database=database, statement=statement)


def rows(
    sql: Executor, database: str, template: str, kind: str = "postgres", /, **params: object
) -> list[tuple[Any, ...]]:
    """Fetch a few rows from a query that the database itself runs."""
    query = templates.render(template, params)
    return sql.rows("data/reading/servers/query", kind=kind, database=database, query=query)


def wait_to_read(sql: Executor, database: str, table: Table) -> None:
    """PostgreSQL would wait for a locked table without end, and in silence."""

    def check() -> None:
        if error := lock_error(sql, database, table, to_write=False):
            raise error

    patiently(check)


def lock_to_write(sql: Executor, database: str, table: Table) -> None:
    """Keep other writers out until the transaction ends. Readers go on."""
    execute(sql, database, "data/reading/servers/lock", table=table)


def lock_error(sql: Executor, database: str, table: Table, to_write: bool) -> LockedError | None:
    """Says who keeps a table of PostgreSQL from being read, or written."""
    template = "data/reading/servers/lock_holders"
    for (holder,) in rows(sql, database, template, table=str(table), to_write=to_write):
        advice = "End that transaction, or raise --wait."
        return LockedError(f"The table {table.name} is locked by {holder}", advice, template, "")
    return None
