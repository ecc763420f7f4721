"""Decides whether the cells of a column each list a basket's items."""

from dataclasses import replace

from robustsql.data.reading import lists
from robustsql.data.reading.assignment import Assignment
from robustsql.data.reading.columns import Column
from robustsql.data.reading.roles import (
    LISTS,
    candidates,
    plain,
)
from robustsql.data.reading.values import share
from robustsql.errors import RobustSQLError


def holds_lists(roles: Assignment, column: Column) -> bool:
    values = roles.values[column]
    if column.kind != "text" or values.are_numbers or values.are_dates:
        return False
    joined = lists.joined_syntax(values)
    # Any remark or address has spaces.
    is_joined = joined and (joined.separator != " " or len(roles.rows.columns) == 2)
    return bool(
        lists.bracketed_syntax(values) or (joined and is_joined and lists.are_mixed(values, joined))
    )


def as_list(roles: Assignment, item: Column) -> Column:
    """The item column, as a list if each of its cells is the text of a whole basket."""
    layout = roles.options.layout
    if item.is_list or item.kind != "text" or layout == "long":
        return item
    values = roles.values[item]
    if not (syntax := lists.bracketed_syntax(values)):
        syntax = lists.joined_syntax(values)
        if layout or len(roles.rows.columns) == 1:
            syntax = syntax or lists.ListSyntax()
        elif syntax is None or not _is_joined(roles, item, syntax):
            return item
    return replace(item, is_list=True, syntax=syntax, kind="nested" if syntax.is_nested else "text")


def _is_joined(roles: Assignment, item: Column, syntax: lists.ListSyntax) -> bool:
    values = roles.values[item]
    if values.are_numbers and syntax.separator == "," and len(values.numbers) == len(values.cells):
        return bool(roles.owner) and roles.values.is_key(*roles.owner)
    is_mixed = lists.are_mixed(values, syntax)
    if not roles.owner:
        return is_mixed or plain(item.label) in LISTS
    if roles.values.is_key(*roles.owner):
        # One item a basket would be nothing to mine.
        return plain(item.label) in LISTS or lists.parts_recur(values, syntax)
    if syntax.separator == " ":
        is_in_doubt = is_mixed and not any(map(str.isalpha, "".join(values.filled)))
    else:
        # Names with a comma are the few, or are all built alike.
        marks = [cell.count(syntax.separator) for cell in values.filled]
        is_in_doubt = is_mixed or (share(marks) > 1 / 2 and len({*marks} - {0}) > 1)
    if is_in_doubt and plain(item.label) not in LISTS:
        example = max(values.filled, key=lambda cell: cell.count(syntax.separator))
        raise RobustSQLError(
            f"A cell of {item.label!r} such as {example[:40]!r} may be one item or several. "
            "Give --layout long for one, or --layout baskets for several."
        )
    return is_in_doubt


def list_owner(roles: Assignment) -> tuple[Column, ...]:
    """A row with a list is a basket of its own, unless an id joins it to others."""
    if roles.options.owner_columns or roles.given.get("basket_col"):
        return roles.owner
    owner = roles.owner or tuple(roles.free[: not roles.rows.has_names])
    if not owner or (roles.rows.text and owner[0].label == roles.rows.text.dialect.count_column):
        return ()
    if candidates("basket", [owner[0].label]):
        return owner
    is_user = roles.as_profiles and candidates("user", [owner[0].label])
    is_id = is_user or (not roles.values[owner[0]].are_dates and roles.values.is_key(*owner))
    return owner if is_id else ()
