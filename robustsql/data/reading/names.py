"""Looks up the names and categories of items."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from robustsql.data.reading import databases
from robustsql.data.reading.columns import Column, given_column, known_column, listed
from robustsql.data.reading.options import SourceOptions
from robustsql.data.reading.report import Report
from robustsql.data.reading.roles import plain
from robustsql.data.reading.rows import Rows, with_columns
from robustsql.data.reading.shapes import Shape
from robustsql.data.reading.source import open_rows
from robustsql.engine import Executor, Table
from robustsql.engine.urls import is_url
from robustsql.errors import RobustSQLError
from robustsql.printable import counted


def load_names(report: Report, rows: Rows, shape: Shape, items: Table) -> Table | None:
    """The run's `item_names`, for each `item_id` in `items`, if the user asked for names."""
    sql, options = report.sql, report.options
    if not (options.names or options.name_col or options.category_col):
        return _own_names(sql, rows, items)
    if not options.names and shape.layout != "long":
        raise RobustSQLError("This source has no row per item to take names from. Give --names.")
    with _lookup(sql, rows, options) as lookup:
        columns = lookup.columns
        item = _item_column(lookup, shape, options) if options.names else shape.item
        others = [each for each in columns if each != item]
        name = known_column(others, "name") if lookup.has_names else next(iter(others), None)
        name = given_column(columns, options.name_col) if options.name_col else name
        category = known_column(others, "category")
        category = given_column(columns, options.category_col) if options.category_col else category
        if not (name or category):
            raise RobustSQLError(
                f"Cannot tell which column of --names is the name. "
                f"Choose --name-col or --category-col from: {listed(columns)}."
            )
        names = sql.keep(
            "data/reading/names/item_names",
            items=items,
            lookup=lookup.view,
            item=item,
            name=name,
            category=category,
        )
    unnamed, unknown = sql.row("data/reading/names/gaps", names=names)
    if names.rows and unknown == names.rows:
        raise RobustSQLError(
            f"No item has a name or a category by the column {str(item)!r}. "
            "Choose the column of item ids with --names-id-col."
        )
    if name and unnamed:
        report.remark(f"For {counted(unnamed, 'item')} with no name, the id is shown.")
    return names


def _own_names(sql: Executor, rows: Rows, items: Table) -> Table | None:
    """The names that the file gives its items, as SPMF's can."""
    if not (rows.text and rows.text.names):
        return None
    lookup = sql.scratch_view("data/reading/names/own_names", path=rows.text.names)
    item, name = with_columns(sql, Rows(lookup)).columns
    return sql.keep(
        "data/reading/names/item_names",
        items=items,
        lookup=lookup,
        item=item,
        name=name,
        category=None,
    )


@contextmanager
def _lookup(sql: Executor, rows: Rows, options: SourceOptions) -> Iterator[Rows]:
    if not options.names:
        yield rows
        return
    is_file = is_url(options.names) or os.path.isfile(Path(options.names).expanduser())  # noqa: PTH113
    if rows.database and not is_file and not sql.storage:
        table = databases.find_table(sql, rows.database, options.names)
        yield with_columns(sql, Rows(databases.readable(sql, table)))
        return
    has_tables = rows.is_sheet or isinstance(options.source, duckdb.DuckDBPyConnection)
    if has_tables and not is_file:
        lookup = SourceOptions(options.data, table=options.names)
    elif sql.storage and rows.database and options.names.isidentifier():
        lookup = SourceOptions(rows.database, table=options.names)
    else:
        lookup = SourceOptions(options.names)
    with open_rows(sql, lookup) as opened:
        yield opened


def _item_column(lookup: Rows, shape: Shape, options: SourceOptions) -> Column:
    if options.names_id_col:
        return given_column(lookup.columns, options.names_id_col)
    by_name = {plain(str(each)): each for each in lookup.columns}
    same = by_name.get(plain(str(shape.item))) if lookup.has_names else None
    return same or by_name.get("id") or known_column(lookup.columns, "item") or lookup.columns[0]
