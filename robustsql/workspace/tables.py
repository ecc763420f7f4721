"""Reads a run's tables: in a fixed order, and with item names for people to read."""

import re
from collections.abc import Collection, Sequence
from typing import Literal

from robustsql.engine import Executor, Name, Table, templates
from robustsql.engine.exactness import casts, portable_types
from robustsql.errors import unknown
from robustsql.workspace.records import Summary

# Each column of items, and what the column of their names is called.
ITEM_COLUMNS = {
    **{f"{each}_id": f"{each}_name" for each in ("item", "target", "related", "suggested")},
    **{each: f"{each}_names" for each in ("antecedent", "consequent")},
    "items": "item_names",
}


def table_names(sql: Executor, run: str) -> list[str]:
    """The run's tables and views, in the order in which they were made."""
    return [name for name, *_ in sql.rows("workspace/relations", run=run)]


def run_table(sql: Executor, run: str, name: str) -> Table:
    return Table((sql.session.database, run), name)


def row_count(sql: Executor, rows: Table) -> int:
    return int(sql.value("workspace/row_count", rows=rows))


def would_empty(holder: object) -> str:
    return f"The result is empty, and {holder} has rows. To replace it anyway, add --allow-empty."


def portable(sql: Executor, rows: Table) -> Table:
    """The rows, with huge integers in a type that Parquet, Arrow and PostgreSQL hold exactly."""
    if not any(re.search("HUGEINT|BIGNUM", kind) for kind in sql.columns(rows).values()):
        return rows
    query = templates.render("workspace/all_rows", {"rows": rows})
    types = portable_types(sql.session.connection.sql(query))
    return sql.scratch_view("workspace/cast_rows", rows=rows, casts=casts(types))


def names_table(tables: Collection[str]) -> str:
    """Which of a run's tables would hold its names. Ratings are mined as likes and dislikes."""
    return "token_names" if "token_names" in tables else "item_names"


def sorted_view(
    sql: Executor,
    run: str,
    name: str,
    *,
    columns: Sequence[str] = (),
    order: Sequence[str] = (),
    most_rows: int | None = None,
    names: Literal["in place", "beside"] | None = None,
) -> Table:
    """A temporary view of a run's table. Ties in `order` break by the columns, left to right.

    `names` says where the items' names go, if the run has `item_names`.
    """
    known = table_names(sql, run)
    if name not in known:
        raise unknown("table", name, known)
    table = run_table(sql, run, name)
    types = sql.columns(table)
    item_names = names_table(known)
    shown: list[dict[str, object]] = []
    for column in columns or types:
        holds = _holds(column, types[column]) if names and item_names in known else None
        if not holds or names == "beside":
            shown.append({"name": Name(column), "label": Name(column), "holds": None})
        label = ITEM_COLUMNS[column] if holds and names == "beside" else column
        if holds and (label == column or label not in types):
            shown.append({"name": Name(column), "label": Name(label), "holds": holds})
    keys = [(key.removeprefix("-"), key.startswith("-")) for key in order]
    keys += [(column, False) for column in types]
    return sql.scratch_view(
        "workspace/preview",
        table=table,
        columns=shown,
        order=[{"column": Name(key), "is_descending": is_down} for key, is_down in keys],
        most_rows=most_rows,
        item_names=run_table(sql, run, item_names),
    )


def preview(sql: Executor, run: str, summary: Summary, most_rows: int) -> Table:
    """The first rows of the table that holds a run's answer, as people are shown them."""
    return sorted_view(
        sql,
        run,
        summary.table or "",
        columns=summary.columns,
        order=summary.order,
        most_rows=most_rows,
        names="in place",
    )


def typed_columns(sql: Executor, table: Table) -> list[dict[str, object]]:
    """The columns, as the templates that write values as text take them."""
    return [{"name": Name(name), "type": kind} for name, kind in sql.columns(table).items()]


def _holds(column: str, data_type: str) -> str | None:
    if column not in ITEM_COLUMNS:
        return None
    if data_type.endswith("[]"):
        return "items"
    # A column `items` that is no list is a count.
    return "item" if column.endswith("_id") else None
