"""Reads the tables of other databases exactly, where a column's declared type would not.

DuckDB makes a double of a NUMERIC with no width or too much. In SQLite a column holds values of
any type. So the database is first asked what such a column holds.
"""

import re
from contextlib import suppress
from dataclasses import dataclass

from robustsql.data.reading import servers
from robustsql.engine import Executor, Name, Table, UserSQL, templates
from robustsql.engine.exactness import EXACT_DIGITS
from robustsql.errors import StepError

# Each type for whole numbers, with how many digits it always holds.
_WHOLE_TYPES = {"BIGINT": 18, "DECIMAL(38,0)": 38}
_DECIMAL = re.compile(r"DECIMAL\(\d+,\d+\)")


@dataclass(frozen=True)
class _Reading:
    """How one column comes: as it is, or as text that DuckDB gives the type `wanted`."""

    name: Name
    # As the other database quotes it.
    native: UserSQL
    wanted: UserSQL | None = None
    form: str | None = None


def exact_query(sql: Executor, table: Table, kind: str) -> UserSQL:
    """A SELECT of all of a table's rows and columns."""
    database, schema = table.parents
    native = UserSQL(".".join(_quoted(each, kind) for each in (schema, table.name)))
    if kind == "postgres":
        servers.wait_to_read(sql, database, Table((schema,), table.name))
    columns = (_sqlite_columns if kind == "sqlite" else _server_columns)(sql, table, native, kind)
    native_rows = None
    if any(each.form for each in columns):
        query = _rendered("exact_types/as_text", table=native, columns=columns, kind=kind).text
        native_rows = _rendered("servers/query", database=database, kind=kind, query=query)
    return _rendered("exact_types/typed", table=table, columns=columns, native_rows=native_rows)


def _rendered(template: str, **params: object) -> UserSQL:
    return UserSQL(templates.render(f"data/reading/{template}", params))


def _server_columns(sql: Executor, table: Table, native: UserSQL, kind: str) -> list[_Reading]:
    (database, schema), types = table.parents, sql.columns(table)
    numeric = []
    if any(each.startswith("DOUBLE") for each in types.values()):
        template = f"data/reading/exact_types/{kind}_numerics"
        names = {
            "table": str(Table((schema,), table.name)),
            "schema_hex": schema.encode().hex().upper(),
            "name_hex": table.name.encode().hex().upper(),
        }
        numeric = [name for (name,) in servers.rows(sql, database, template, kind, **names)]
    doubtful = [name for name in numeric if types.get(name) == "DOUBLE"]
    extents = _profile(sql, database, native, kind, doubtful, "number_extents")
    # PostgreSQL's decimals may be NaN, which the connector would read as 0.
    decimals = [name for name in types if kind == "postgres" and _DECIMAL.fullmatch(types[name])]
    nan_counts = _profile(sql, database, native, kind, decimals, "nan_counts")
    columns = []
    for name, declared in types.items():
        wanted = form = None
        if name in numeric and declared.startswith("DOUBLE["):
            form = "texts"
        elif int(nan_counts.get(name, 0)):
            wanted, form = declared, "no_nan"
        elif name in extents:
            is_whole, digits = map(int, extents[name].split())
            fitting = (each for each, most in _WHOLE_TYPES.items() if digits <= most)
            # Through a double, the server can still apply --where itself.
            form = "text" if digits > EXACT_DIGITS else None
            wanted = next(fitting, None) if is_whole else None
        columns.append(_reading(name, kind, wanted, form))
    return columns


def _sqlite_columns(sql: Executor, table: Table, native: UserSQL, kind: str) -> list[_Reading]:
    database = table.parents[0]
    template = "data/reading/exact_types/sqlite_columns"
    names = [name for (name,) in servers.rows(sql, database, template, kind, name=table.name)]
    declared: dict[str, str] = {}
    # A view may call functions that only SQLite has.
    with suppress(StepError):
        declared = sql.columns(table)
    held = _profile(sql, database, native, kind, names, "storage_classes")
    wanted = {name: _sqlite_type(set(held[name].split(",")), declared.get(name)) for name in names}
    if wanted == declared:
        return [_reading(name, kind, None, None) for name in names]
    forms = {"BLOB": "hex", "DOUBLE": "digits"}
    return [_reading(name, kind, each, forms.get(each, "text")) for name, each in wanted.items()]


def _sqlite_type(classes: set[str], declared: str | None) -> str:
    classes -= {"null"}
    if classes <= {"time", "date"} and declared in ("DATE", "TIMESTAMP"):
        return "TIMESTAMP" if "time" in classes else declared
    if not classes:
        return declared if declared in ("BIGINT", "DOUBLE") else "VARCHAR"
    if classes <= {"integer", "wide"}:
        return "BIGINT"
    if classes <= {"integer", "real"}:
        return "DOUBLE"
    return "BLOB" if "blob" in classes else "VARCHAR"


def _profile(
    sql: Executor, database: str, table: UserSQL, kind: str, names: list[str], template: str
) -> dict[str, str]:
    """What each of these columns holds, in words, from one pass of the database over the table."""
    if not names:
        return {}
    columns = [UserSQL(_quoted(name, kind)) for name in names]
    params = {"table": table, "columns": columns, "exact_digits": EXACT_DIGITS}
    (row,) = servers.rows(sql, database, f"data/reading/exact_types/{template}", kind, **params)
    return dict(zip(names, row, strict=True))


def _reading(name: str, kind: str, wanted: str | None, form: str | None) -> _Reading:
    return _Reading(
        Name(name), UserSQL(_quoted(name, kind)), UserSQL(wanted) if wanted else None, form
    )


def _quoted(name: str, kind: str) -> str:
    return "`" + name.replace("`", "``") + "`" if kind == "mysql" else str(Name(name))
