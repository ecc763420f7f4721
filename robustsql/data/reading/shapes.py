"""Decides which column is what.

A name suggests a role, and the values must bear it out. Where two readings are fair, it asks for
the option that decides.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from robustsql.data.reading import doubts, lists, matrices
from robustsql.data.reading.assignment import Assignment
from robustsql.data.reading.columns import Column, given_column, known_column, listed
from robustsql.data.reading.evidence import Evidence
from robustsql.data.reading.list_columns import as_list, holds_lists, list_owner
from robustsql.data.reading.options import (
    NO_COLUMN,
    BasketSource,
    GroupOptions,
    SourceOptions,
)
from robustsql.data.reading.positions import assign_by_position, is_number_and_word
from robustsql.data.reading.roles import (
    candidates,
    is_only_a_name,
    role_of,
)
from robustsql.data.reading.rows import GROUP, Rows
from robustsql.engine import Executor
from robustsql.errors import RobustSQLError


@dataclass(frozen=True)
class Shape:
    layout: str
    # The columns that name the basket or the user. With none, the row's number does.
    owner: tuple[Column, ...]
    # The column of items, or the column of each item or attribute.
    item: Column | None = None
    item_columns: tuple[Column, ...] = ()
    group: Column | None = None
    holds_ratings: bool = False
    # Purchases may have a rating too, of one value. A row without it is no purchase.
    rating: Column | None = None
    time: Column | None = None
    not_rated: str | None = None
    # A row with a quantity of 0 is no purchase either.
    quantity: Column | None = None

    @property
    def columns(self) -> list[Column]:
        return [*self.owner, *filter(None, (self.item, self.rating)), *self.item_columns]


def shape_of(sql: Executor, rows: Rows, options: SourceOptions, as_profiles: bool = False) -> Shape:
    """Purchases or ratings, whichever the options' class and the source call for.

    For profiles, a doubt goes to ratings and to users, and purchases have their times.
    """
    return _checked(sql, rows, _shape(Assignment(Evidence(sql, rows), options, as_profiles)))


def _shape(roles: Assignment) -> Shape:
    layout = roles.options.layout
    if roles.must_rate and layout in ("baskets", "attributes"):
        raise RobustSQLError(f"Ratings are laid out long or wide, not as --layout {layout}.")
    if isinstance(roles.options, GroupOptions) and (name := roles.options.group_by):
        name = GROUP if str(roles.rows.columns[-1]) == GROUP else name
        roles.found["group"] = given_column(roles.rows.columns, name)
    is_matrix = layout in ("wide", "attributes") or (not layout and _is_matrix(roles))
    shape = _matrix(roles) if is_matrix else _items(roles)
    time = _time(roles, shape) if shape.holds_ratings or roles.as_profiles else None
    return replace(
        shape,
        owner=tuple(map(roles.values.as_ids, shape.owner)),
        item=shape.item and roles.values.as_ids(shape.item),
        group=roles.found.get("group"),
        time=time and roles.values.as_times(time),
        not_rated=roles.given.get("not_rated"),
    )


def _is_arff(roles: Assignment) -> bool:
    return bool(roles.rows.text and roles.rows.text.form == "ARFF" and not roles.must_rate)


def _is_matrix(roles: Assignment) -> bool:
    if roles.found.keys() & {"item", "rating"}:
        return False
    is_owned = roles.owner or roles.names_for("basket") or roles.names_for("user")
    # A shop may sell a book, but not an item_id.
    is_long = any(len(roles.free) < 3 or is_only_a_name(name) for name in roles.names_for("item"))
    if is_owned and is_long:
        return False
    return _is_arff(roles) or matrices.is_matrix(
        roles.values, roles.free, is_owned=bool(roles.owner)
    )


def _matrix(roles: Assignment) -> Shape:
    cells, layout = roles.free, roles.options.layout
    if _is_arff(roles) and not layout and not all(roles.values[each].are_flags for each in cells):
        # As Weka takes them.
        layout = "attributes"
    if roles.seeks_owner and (column := matrices.id_column(roles.values, cells, layout)):
        roles.owner, cells = (column,), [each for each in cells if each != column]
    if layout == "attributes" or (
        not roles.must_rate and matrices.are_attributes(roles.values, cells)
    ):
        return Shape("attributes", roles.owner, item_columns=tuple(cells))
    cells = matrices.item_columns(roles.values, cells)
    doubts.check_matrix(roles, cells)
    names = [each.label for each in roles.owner]
    is_by_user = candidates("user", names) or roles.prefers_ratings
    holds_ratings = roles.must_rate or (
        roles.may_rate
        and bool(is_by_user and not candidates("basket", names))
        and not all(roles.values[each].are_flags for each in cells)
    )
    return Shape("wide", roles.owner, item_columns=tuple(cells), holds_ratings=holds_ratings)


def _items(roles: Assignment) -> Shape:
    """A row per item, or a list of items in each row."""
    if "item" not in roles.found and (item := _item(roles)):
        roles.found["item"] = item
    is_listed = "item" in roles.found and roles.found["item"].is_list
    if not is_listed and (not roles.rows.has_names or is_number_and_word(roles)):
        assign_by_position(roles)
    if "rating" not in roles.found and not is_listed and _is_rated(roles):
        roles.found["rating"] = roles.named("rating")  # type: ignore[assignment]
    is_rated = roles.must_rate or "rating" in roles.found
    if roles.seeks_owner:
        owner = None if is_rated else roles.named("basket")
        owner = owner or roles.named("user")
        if not owner and "item" in roles.found and not is_listed:
            owner = roles.spare()
        roles.owner = (owner,) if owner else ()
    if "item" not in roles.found and (item := _unnamed_item(roles, is_rated)):
        roles.found["item"] = item
    item, rating = roles.found.get("item"), roles.found.get("rating")
    if item and not is_rated:
        item = as_list(roles, item)
    if item and item.is_list and not is_rated:
        return Shape("baskets", list_owner(roles), item)
    if not (item and roles.owner) or (is_rated and not rating):
        raise _in_doubt(roles, is_rated)
    doubts.check_item(roles, item)
    if rating is None:
        doubts.check_basket(roles)
        doubts.check_purchases(roles)
        quantity = known_column(roles.free, "quantity")
        if not quantity or "" in roles.values[quantity].cells:
            matrices.check_not_melted(roles, item)
        return Shape("long", roles.owner, item, quantity=quantity)
    is_bought = isinstance(roles.options, BasketSource) and roles.values.has_one_value(
        rating, roles.given["not_rated"]
    )
    return Shape("long", roles.owner, item, holds_ratings=not is_bought, rating=rating)


def _item(roles: Assignment) -> Column | None:
    if len(roles.rows.columns) == len(roles.free) == 1:
        (only,) = roles.free
        is_id = role_of(only.label) in ("basket", "user", "id") and not only.is_list
        values = roles.values[only]
        has_lists = lists.bracketed_syntax(values) or lists.joined_syntax(values)
        return only if has_lists or not is_id else None
    listed_items = [each for each in roles.free if each.is_list]
    is_plain = roles.options.layout == "baskets" or bool(roles.rows.text)
    if len(listed_items) == 1 and (is_plain or not roles.names_for("item")):
        return None if roles.must_rate or _is_rated(roles) else listed_items[0]
    return roles.named("item")


def _unnamed_item(roles: Assignment, is_rated: bool) -> Column | None:
    if roles.options.layout == "long" and roles.seeks_owner and len(roles.free) == 2:
        roles.owner = (roles.free[0],)
    if roles.owner and (spare := roles.spare()):
        return spare
    if is_rated or roles.options.layout == "long":
        return None
    holding_lists = [each for each in roles.free if holds_lists(roles, each)]
    return holding_lists[0] if len(holding_lists) == 1 else None


def _is_rated(roles: Assignment) -> bool:
    """Whether a column named as a rating is one: a basket's lines may have a score too."""
    if not (roles.may_rate and roles.names_for("rating")):
        return False
    has_user = bool(roles.owner or (roles.as_profiles and roles.names_for("user")))
    return roles.must_rate or has_user or not roles.names_for("basket")


def _time(roles: Assignment, shape: Shape) -> Column | None:
    if roles.given["time_col"] == NO_COLUMN or (shape.holds_ratings and shape.item_columns):
        return None
    others = set(roles.free) - set(shape.item_columns)
    return roles.found.get("time") or known_column([*others, *roles.owner], "time")


def _in_doubt(roles: Assignment, is_rated: bool) -> RobustSQLError:
    rows, label = roles.rows, roles.options.label
    if not roles.values.first_rows:
        return RobustSQLError(f"{label} has no rows{' that meet --where' * bool(rows.unfiltered)}.")
    chosen = {"user" if is_rated else "basket": " + ".join(map(str, roles.owner))}
    chosen |= {role: str(roles.found.get(role, "")) for role in ("item", "rating")[: 1 + is_rated]}
    missing = [role for role, name in chosen.items() if not name]
    flags = " and ".join(f"--{role}-col" for role in missing)
    message = f"Cannot tell which column of {label} is the {' or the '.join(missing)}"
    known = [f"the {role} is {name}" for role, name in chosen.items() if name]
    if known := known + [f"{name} is empty" for name in sorted(roles.empty)]:
        message += f" ({', '.join(known)})"
    if rows.has_names:
        message += f". Choose {flags} from: {listed(rows.columns)}."
    else:
        message += f". It has no header: give {flags} as a position from 1 to {len(rows.columns)}."
    if "basket" in missing and roles.may_rate and len(rows.columns) > 2:
        message += " For ratings, give --rating-col."
    if "item" in missing:
        message += " For a column per item, add --layout wide."
    if "item" in missing and not is_rated:
        message += (
            " For an item in each cell, add --layout baskets."
            " For items such as column=value, add --layout attributes."
        )
    return RobustSQLError(message)


def _checked(sql: Executor, rows: Rows, shape: Shape) -> Shape:
    _check_engine(sql, shape)
    if shape.layout in ("wide", "attributes") and not shape.item_columns:
        raise RobustSQLError(f"--layout {shape.layout} needs columns of items, and there is none.")
    if twice := _repeated([each.label for each in shape.columns]):
        raise RobustSQLError(f"The column {twice!r} is given twice. Each role has its own.")
    for column in (*shape.columns, *filter(None, [shape.time])):
        may_list = column is shape.item and shape.layout == "baskets"
        is_key = column.kind == "nested" and column in shape.owner
        if (column.kind == "nested" and not is_key) or (column.is_list and not may_list):
            raise RobustSQLError(
                f"The column {str(column)!r} holds nested values. Unnest it with --query."
            )
        if cell := rows.unsaved.get(column.label):
            raise RobustSQLError(
                f"The cell {cell} has a formula with no saved value. "
                "Open the workbook in a spreadsheet program, and save it again."
            )
    return shape


def _check_engine(sql: Executor, shape: Shape) -> None:
    if sql.abilities.reshapes_cells:
        return
    if shape.item_columns:
        raise RobustSQLError(
            f"On {sql.abilities.engine}, a column per item is not read. Unpivot it with --query."
        )
    if shape.item and shape.item.syntax and shape.item.syntax.opening:
        raise RobustSQLError(
            f"On {sql.abilities.engine}, text in brackets is no list. Make one with --query."
        )


def _repeated(names: Sequence[str]) -> str | None:
    return next((name for name, count in Counter(names).items() if count > 1), None)
