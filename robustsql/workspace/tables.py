"""Reads a run's tables: in a fixed order, and with item names for people to read."""

from collections.abc import Collection, Sequence

from robustsql.engine import Executor, Name, Table
from robustsql.errors import unknown
from robustsql.workspace.records import Summary

ITEM_COLUMNS = frozenset({"item_id", "target_id", "items", "antecedent", "consequent"})


def table_names(sql: Executor, run: str) -> list[str]:
    """The run's tables and views, in the order in which they were made."""
    return [name for name, *_ in sql.rows("workspace/relations", run=run)]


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
    with_names: bool = False,
) -> Table:
    """A temporary view of a run's table. Ties in `order` break by the columns, left to right.

    `with_names` shows items by name, if the run has `item_names`.
    """
    known = table_names(sql, run)
    if name not in known:
        raise unknown("table", name, known)
    table = Table(("workspace", run), name)
    types = sql.columns(table)
    item_names = names_table(known)
    with_names = with_names and item_names in known
    keys = [(key.removeprefix("-"), key.startswith("-")) for key in order]
    keys += [(column, False) for column in types]
    return sql.scratch_view(
        "workspace/preview",
        table=table,
        columns=[
            {"name": Name(column), "holds": with_names and _holds(column, types[column])}
            for column in columns or types
        ],
        order=[{"column": Name(key), "is_descending": is_down} for key, is_down in keys],
        most_rows=most_rows,
        item_names=Table(("workspace", run), item_names),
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
        with_names=True,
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
