"""Runs the user's own SQL on a source: --query, --where and an expression to group by."""

from dataclasses import replace

from robustsql.data.reading import databases
from robustsql.data.reading.columns import Column, Tidying, column_of
from robustsql.data.reading.options import GroupOptions, SourceOptions
from robustsql.data.reading.rows import GROUP, Rows, with_columns
from robustsql.engine import Executor, Table, UserSQL, templates
from robustsql.engine.queries import file_patterns


def queried(sql: Executor, rows: Rows, query: str) -> Rows:
    source = rows.view
    if rows.text:
        types = _types_in(sql, with_columns(sql, rows), query, exactly=True)
        source = sql.scratch_view("data/reading/rows/typed_rows", rows=source, types=types)
    result = databases.run_query(sql, query, None, source)
    if rows.text:
        columns = with_columns(sql, replace(rows, view=result, is_queried=True)).columns
        result = sql.scratch_view("data/reading/rows/text_rows", rows=result, columns=columns)
    return replace(rows, view=result, is_queried=True)


def filtered(sql: Executor, rows: Rows, options: SourceOptions) -> Rows:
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
    sql.checked_query(templates.render("data/reading/rows/chosen_rows", params))
    databases.protect(sql, file_patterns(sql.session.connection, expressions))
    return sql.scratch_view("data/reading/rows/chosen_rows", **params)


def _types_in(sql: Executor, rows: Rows, text: str, exactly: bool) -> list[tuple[Column, str]]:
    """The types of the columns that the user's SQL names, so that `Quantity > 0` is arithmetic."""
    words = text.casefold()
    used = [each for each in rows.columns if str(each).casefold() in words and not each.is_list]
    if not used:
        return []
    types = sql.row("data/reading/rows/column_types", rows=rows.view, columns=used, exactly=exactly)
    return list(zip(used, types, strict=True))
