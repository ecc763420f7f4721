"""Speaks to PostgreSQL and MySQL in their own SQL, where DuckDB's connectors fall short."""

from typing import Any
from urllib.parse import unquote

from robustsql.engine import Executor, Table, templates, urls
from robustsql.engine.locks import LockedError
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


def native_url(url: str) -> str:
    """An escaped URL, as DuckDB's connector takes it."""
    kind = urls.DATABASE_TYPES[urls.scheme(url)]
    address, _, query = url.partition("://")[2].partition("?")
    parameters = []
    for name, _, value in (each.partition("=") for each in query.split("&") if each):
        if known_as := _PARAMETERS[kind].get(name, name):
            parameters.append(f"{known_as}={value}")
    return f"{kind}://{address}" + "?" * bool(parameters) + "&".join(parameters)


def database_in(url: str) -> str:
    if not (name := unquote(url.partition("?")[0].partition("://")[2].partition("/")[2])):
        raise RobustSQLError("The URL names no database. End it with one: mysql://user@host/shop.")
    return name


def execute(sql: Executor, database: str, template: str, /, **params: object) -> None:
    """Run a statement on PostgreSQL, in the session's open transaction."""
    statement = templates.render(template, params)
    sql.execute("data/reading/servers/execute", database=database, statement=statement)


def rows(sql: Executor, database: str, template: str, /, **params: object) -> list[tuple[Any, ...]]:
    """Fetch a few rows from PostgreSQL."""
    query = templates.render(template, params)
    return sql.rows("data/reading/servers/query", kind="postgres", database=database, query=query)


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
