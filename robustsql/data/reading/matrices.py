"""Tables with a column for each item, or for each attribute."""

from collections.abc import Sequence

from robustsql.data.reading.assignment import Assignment
from robustsql.data.reading.columns import Column
from robustsql.data.reading.evidence import Evidence
from robustsql.data.reading.roles import candidates, is_measure, plain
from robustsql.data.reading.values import ENOUGH_ROWS, NEARLY_ALL, share
from robustsql.errors import RobustSQLError


def is_matrix(values: Evidence, columns: Sequence[Column], is_owned: bool) -> bool:
    """Whether the cells are flags, or else numbers with gaps beside a named id."""
    has_items = values.rows.has_names or all(each.kind == "boolean" for each in columns)
    if len(columns) < 2 or not has_items or any(each.is_list for each in columns):
        return False
    first, *others = _without_copies(values, sorted(columns, key=lambda each: not _is_id(each)))
    is_id = not is_owned and (_is_id(first) or not values[first].are_flags)
    cells = [values[each] for each in (others if is_id else (first, *others))]
    if len(cells) < 2 or not any(each.filled for each in cells):
        return False
    if all(each.are_flags for each in cells):
        return not is_id or values[first].are_flags or values[first].is_unique
    is_named = (_is_id(first) or _is_unnamed(first)) and values[first].is_unique
    return (
        is_named
        and len(cells) > 2
        and all(each.are_numbers or not each.filled for each in cells)
        and share(each.has_gaps for each in cells) > 1 / 2
        and share(is_measure(each.label) for each in others) < 1 - NEARLY_ALL
    )


def id_column(values: Evidence, columns: Sequence[Column], layout: str | None) -> Column | None:
    """The column that names the rows, and holds no item's values."""
    named = [each for each in columns if _is_id(each)]
    if layout == "attributes":
        named += [each for each in columns[:1] if values.rows.has_names and _is_unnamed(each)]
        return next((each for each in named if values.is_key(each)), None)
    # A shop may sell a ticket or a cart.
    named = [
        each for each in named if not values[each].are_flags or plain(each.label).endswith("id")
    ]
    if named or not columns:
        return next(iter(named), None)
    first, *others = columns
    own = values[first]
    if values.rows.has_names and _is_unnamed(first):
        return first
    if own.are_flags or first not in _without_copies(values, columns):
        return None
    if not own.are_numbers:
        return (
            first if own.is_unique or not any(values[each].are_words for each in others) else None
        )
    if not own.is_unique or own.steps == set():
        return None
    highest = max((max(values[each].numbers, default=0) for each in others), default=0)
    if len(own.cells) >= ENOUGH_ROWS or own.counts_rows or min(own.numbers) > highest:
        return first
    if all(values[each].are_flags for each in others) and (layout is None or min(own.steps) > 0):
        return first
    if min(own.steps) > 0:
        raise RobustSQLError(
            f"The column {first.label!r} may hold ids or an item's values. If they are ids, give "
            "it as --basket-col or --user-col. If not, give --basket-col none."
        )
    return None


def are_attributes(values: Evidence, columns: Sequence[Column]) -> bool:
    """Whether most columns hold categories, so that a column alone is no item."""
    cells = [values[each] for each in _without_copies(values, columns)]
    return share(each.are_words and not each.is_unique for each in cells) > 1 / 2


def item_columns(values: Evidence, columns: Sequence[Column]) -> list[Column]:
    for column in columns:
        if _is_id(column) and plain(column.label).endswith("id"):
            raise RobustSQLError(
                f"The column {column.label!r} holds ids, not an item. Leave it out with --query."
            )
    return _without_copies(values, columns)


def check_not_melted(roles: Assignment, item: Column) -> None:
    """A melted table has a row for every basket and item, and a column that says which count."""
    values = roles.values
    marks = [
        each
        for each in roles.free
        if (values[each].are_flags and len(set(values[each].cells)) > 1)
        or (values[each].are_numbers and values[each].has_gaps and not values[each].is_unique)
    ]
    if marks and not roles.options.layout and values.is_grid(roles.owner, item):
        raise RobustSQLError(
            f"Nearly every basket has a row for every item. If the column {marks[-1].label!r} "
            "says which were bought, choose those rows with --where. "
            "If every row is a purchase, give --layout long."
        )


def _without_copies(values: Evidence, columns: Sequence[Column]) -> list[Column]:
    """Some tables list each basket's items by name too, beside their flags."""
    names = {each.label for each in columns}

    def is_copy(column: Column) -> bool:
        own = values[column]
        return column.kind == "text" and names.issuperset(own.filled) and own.are_words

    return [each for each in columns if not is_copy(each)] or list(columns)


def _is_id(column: Column) -> bool:
    is_owner = any(candidates(role, [column.label]) for role in ("basket", "user"))
    return is_owner or plain(column.label) in ("id", "index", "unnamed0")


def _is_unnamed(column: Column) -> bool:
    return column.label == "column1"
