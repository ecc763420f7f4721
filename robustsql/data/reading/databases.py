"""Reads a table or a query of a database, which it only ever opens read-only."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import duckdb

from robustsql.data.reading import servers
from robustsql.data.reading.exact_types import exact_query
from robustsql.data.reading.options import SourceOptions
from robustsql.data.reading.paths import named_files, overwritten_input, would_be_read
from robustsql.engine import Executor, Name, Table, UserSQL, templates
from robustsql.engine.exactness import portable_types, with_types
from robustsql.engine.locks import wait_seconds
from robustsql.engine.queries import ONLY_READING, checked_query, file_patterns, words_of
from robustsql.errors import MOST_CHOICES_LISTED, RobustSQLError, StepError, unknown

SOURCE = "source"
EXACT_VIEWS = "robustsql_exact"
CATALOG_SCHEMA = "_robustsql"


@contextmanager
def attached(sql: Executor, address: str | Path, kind: str) -> Iterator[str]:
    """Attach a database for as long as the block runs, and give its name."""
    if kind != "duckdb":
        load_extension(sql, kind)
        servers.prepare(sql, address, kind)
    busy_ms = round(wait_seconds() * 1000)
    sql.execute("data/reading/databases/attach", address=address, kind=kind, busy_ms=busy_ms)
    try:
        yield SOURCE
    finally:
        with suppress(StepError):
            sql.execute("data/reading/databases/detach", database=Name(SOURCE))


def load_extension(sql: Executor, name: str) -> None:
    try:
        sql.execute("data/reading/databases/load_extension", name=Name(name))
    except StepError as error:
        raise RobustSQLError(
            f"This source needs DuckDB's {name} extension, which could not be installed. With a "
            f"network, run: python -c \"import duckdb; duckdb.install_extension('{name}')\""
        ) from error


def is_workspace(sql: Executor, path: Path) -> bool:
    _, file = sql.row("workspace/current_database")
    return bool(file) and path.samefile(file)


def protect(sql: Executor, patterns: Iterable[str]) -> None:
    """Keep this command, and later exports, from writing over files that no option names."""
    for pattern in patterns:
        # Some are mere text, which need not even be a possible name for a file.
        with suppress(OSError, RuntimeError, ValueError):
            for path in sql.session.outputs:
                if would_be_read(pattern, path):
                    raise overwritten_input(path)
            sql.session.indirect_inputs += [file.resolve() for file in named_files(pattern)]


def find_table(sql: Executor, database: str, wanted: str | None) -> Table:
    listed = _listed(sql, database)
    if _kind_of(sql, database) == "mysql" and "." not in (wanted or ""):
        # MySQL's schemas are the server's other databases.
        listed = [each for each in listed if each[-1]]
    return _chosen(listed, wanted)


def _kind_of(sql: Executor, database: str) -> str:
    return str(sql.value("data/reading/databases/kind", database=database))


def _listed(sql: Executor, database: str) -> list[tuple[Any, ...]]:
    path = servers.search_path(sql, database, _kind_of(sql, database))
    return sql.rows("data/reading/databases/tables", database=database, search_path=path)


def readable(sql: Executor, table: Table) -> Table:
    """The table's exact values, in a form that can be read from outside its own database."""
    if (kind := _kind_of(sql, table.parents[0])) != "duckdb":
        query = exact_query(sql, table, kind)
        return sql.scratch_view("workspace/user_query", "exact_rows", query=query)
    protect(sql, file_patterns(sql.session.connection, str(Name(table.name))))
    try:
        sql.columns(table)
    except StepError:
        rows = templates.render("data/reading/databases/table_rows", {"rows": table})
        return run_query(sql, rows, table.parents[0], None)
    return table


def run_query(sql: Executor, query: str, database: str | None, source: Table | None) -> Table:
    """Run the user's query once, among the database's tables, or on a file's rows as `source`."""
    checked = sql.checked_query(query)
    protect(sql, file_patterns(sql.session.connection, query))
    result = Table(("temp", "main"), f"query_rows_{len(sql.steps)}")
    if source:
        sql.execute("data/reading/databases/name_source", rows=source)
    with _among_tables(sql, database or sql.session.database, query), read_only(sql):
        sql.execute("data/reading/databases/query_rows", query=checked, result=result)
    return result


def unrounded(sql: Executor, result: Table, database: str) -> Table:
    """The result of a query, with an error for a number that a connector may have rounded."""
    if _kind_of(sql, database) == "duckdb":
        return result
    doubles = [(Name(name), name) for name, kind in sql.columns(result).items() if kind == "DOUBLE"]
    return sql.scratch_view("data/reading/databases/unrounded_rows", rows=result, doubles=doubles)


@contextmanager
def _among_tables(sql: Executor, database: str, query: str) -> Iterator[None]:
    """Have the names in a query stand for a database's tables, or for exact views of them."""
    with ExitStack() as cleanup:
        schema = "main"
        if (kind := _kind_of(sql, database)) != "duckdb":
            schema = servers.search_path(sql, database, kind)[0]
            views, database = _exact_views(sql, database, kind, query, schema), EXACT_VIEWS
            sql.execute("data/reading/databases/attach_views", default_schema=Name(schema))
            cleanup.callback(sql.execute, "data/reading/databases/detach", database=Name(database))
            if views:
                sql.execute("data/reading/databases/exact_views", views=views)
        sql.execute("data/reading/databases/use", database=Name(database), schema=Name(schema))
        workspace = {"database": Name(sql.session.database), "schema": Name("main")}
        cleanup.callback(sql.execute, "data/reading/databases/use", **workspace)
        yield


def _exact_views(
    sql: Executor, database: str, kind: str, query: str, default_schema: str
) -> list[tuple[Name, Name, UserSQL]]:
    """The schema, the name and the SELECT of a view for each table that a query may name."""
    words = words_of(query)
    views: dict[tuple[str, str], tuple[Name, Name, UserSQL]] = {}
    for _, schema, name, is_default in _listed(sql, database):
        if name.lower() not in words or not (is_default or schema.lower() in words):
            continue
        rows = exact_query(sql, Table((database, schema), name), kind)
        for place in dict.fromkeys((schema, default_schema if is_default else schema)):
            if (key := (place.lower(), name.lower())) in views:
                raise RobustSQLError(
                    f"Two tables are called {name!r} but for case, which --query cannot tell "
                    "apart. Choose one with --table, and its rows with --where."
                )
            views[key] = Name(place), Name(name), rows
    return list(views.values())


def drop_result(sql: Executor, result: Table) -> None:
    with suppress(StepError):
        sql.execute("data/reading/databases/drop_result", result=result)


@contextmanager
def read_only(sql: Executor) -> Iterator[None]:
    """Refuse a SELECT that writes, as one that calls nextval() does."""
    sql.execute("data/reading/databases/begin_read_only")
    try:
        yield
    except StepError as error:
        if isinstance(error.__cause__, duckdb.TransactionException):
            raise RobustSQLError(ONLY_READING) from error
        raise
    finally:
        sql.execute("data/reading/databases/end_read_only")


def export(
    sql: Executor,
    source: duckdb.DuckDBPyConnection | duckdb.DuckDBPyRelation,
    options: SourceOptions,
    path: Path,
) -> None:
    """Pass rows on from the user's own connection, as Parquet, which keeps their types."""
    try:
        if isinstance(source, duckdb.DuckDBPyRelation):
            relation = source
        elif options.query:
            relation = source.sql(checked_query(source, options.query).text)
        else:
            listing = templates.render("data/reading/databases/tables", {"database": None})
            table = _chosen(source.sql(listing).fetchall(), options.table)
            relation = source.sql(
                templates.render("data/reading/databases/table_rows", {"rows": table})
            )
        protect(sql, file_patterns(relation, relation.sql_query()))
        with_types(relation, portable_types(relation)).write_parquet(str(path))
    except duckdb.Error as error:
        raise RobustSQLError(str(error).splitlines()[0]) from error


def open_files(source: object) -> list[str]:
    """The database files behind the user's own connection or relation."""
    expression = templates.render("data/reading/databases/open_files", {})
    with suppress(duckdb.Error):
        if isinstance(source, duckdb.DuckDBPyConnection):
            source = source.values([0])
        if isinstance(source, duckdb.DuckDBPyRelation):
            return source.limit(0).count("*").project(expression).fetchall()[0][0] or []
    return []


def _chosen(listed: Sequence[tuple[Any, ...]], wanted: str | None) -> Table:
    """The table that the user means, among rows of (database, schema, name, is_default)."""
    tables = {
        name if is_default else f"{schema}.{name}": Table((database, schema), name)
        for database, schema, name, is_default in listed
        if schema != CATALOG_SCHEMA
    }
    if wanted is None:
        # In a file that is the workspace too, the other schemas are mostly runs.
        has_runs = any(schema == CATALOG_SCHEMA for _, schema, *_ in listed)
        own = {name: each for name, each in tables.items() if each.name == name}
        fitting = own if has_runs and own else tables
        if not fitting:
            raise RobustSQLError("The database has no tables.")
    else:
        fitting = _called(wanted, tables)
        if not fitting:
            raise unknown("table", wanted, tables)
    if len(fitting) > 1:
        names = ", ".join(list(fitting)[:MOST_CHOICES_LISTED])
        raise RobustSQLError(f"The database has several tables. Choose one with --table: {names}.")
    return next(iter(fitting.values()))


def _called(wanted: str, tables: dict[str, Table]) -> dict[str, Table]:
    if wanted in tables:
        return {wanted: tables[wanted]}
    folded = wanted.casefold()
    return {
        name: table
        for name, table in tables.items()
        if {folded, folded.replace('"', "")}
        & {table.name.casefold(), f"{table.parents[1]}.{table.name}".casefold()}
    }
