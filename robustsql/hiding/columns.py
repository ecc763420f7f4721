"""Which columns of the source are handed over, and which of those the proof covers."""

from collections.abc import Sequence
from dataclasses import dataclass

from robustsql.data.reading.columns import Column, given_column
from robustsql.data.reading.roles import role_of
from robustsql.data.reading.rows import Rows
from robustsql.data.reading.shapes import Shape
from robustsql.engine import Executor, Name
from robustsql.errors import RobustSQLError


@dataclass(frozen=True)
class Cell:
    """A covered column, besides those that are mined. An earlier release may lack it."""

    # Its name in the working tables.
    name: Name
    column: Column | None
    names_items: bool = False


@dataclass(frozen=True)
class Columns:
    # What the mined columns are called.
    basket_label: str = "basket_id"
    item_label: str = "item_id"
    # Other ways to name a basket, other names of the items, and what the rows are grouped by.
    keys: tuple[Cell, ...] = ()
    item_names: tuple[Cell, ...] = ()
    group: Cell | None = None
    uncovered: tuple[Column, ...] = ()
    left_out: tuple[Column, ...] = ()
    # All of the keys, the names and the group.
    cells: tuple[Cell, ...] = ()

    @property
    def has_name_column(self) -> bool:
        """Whether any column but the items' own names them."""
        return any(str(each.column) != self.item_label for each in self.item_names)


def choose_columns(
    sql: Executor,
    rows: Rows,
    shape: Shape,
    keep: Sequence[str],
    also_by: Sequence[str],
    group_by: str | None,
    name_col: str | None,
) -> Columns:
    """Keep the table `file_columns`. `name_col` is known to name the items."""
    if also_by and shape.holds_ratings:
        raise RobustSQLError("Ratings are read by user, so --also-by has no other basket to cover.")
    mined: dict[str, Sequence[Column | None]]
    mined = {"basket": shape.owner, "item": (shape.item, *shape.item_columns)}
    mined["rating"] = (shape.rating,) if shape.holds_ratings else ()
    roles = {each.label: role for role in mined for each in mined[role] if each}
    keys = [_other_column(rows, roles, each, "--also-by") for each in also_by]
    groups = [_other_column(rows, roles, group_by, "--group-by")] if group_by else []
    roles |= {each.label: "group" for each in groups}
    roles |= {each.label: "another basket" for each in keys}
    known_name = given_column(rows.columns, name_col) if name_col else None
    for column in (given_column(rows.columns, each) for each in keep):
        if column.label not in roles:
            is_name = column == known_name or _names_items(sql, rows, shape, column)
            roles[column.label] = "item name" if is_name else "not covered"
    roles = {each.label: roles.get(each.label, "left out") for each in rows.columns}
    sql.keep("hiding/data/file_columns", names=list(roles), roles=list(roles.values()))

    def having(role: str) -> tuple[Column, ...]:
        return tuple(each for each in rows.columns if roles[each.label] == role)

    names = [*_untrimmed_items(sql, rows, shape), *having("item name")]
    cells = {
        column: Cell(Name(f"cell_{place}"), column, column in names)
        for place, column in enumerate(dict.fromkeys((*keys, *groups, *names)), 1)
    }
    return Columns(
        " + ".join(map(str, shape.owner)) or "each row",
        str(shape.item or "each column"),
        tuple(cells[each] for each in keys),
        tuple(cells[each] for each in names),
        cells[groups[0]] if groups else None,
        having("not covered"),
        having("left out"),
        tuple(cells.values()),
    )


def _other_column(rows: Rows, mined: dict[str, str], given: str, flag: str) -> Column:
    if "(" in given and given not in map(str, rows.columns):
        raise RobustSQLError(f"Here {flag} takes a column. Make one of {given!r} with --query.")
    column = given_column(rows.columns, given)
    if column.label in mined:
        raise RobustSQLError(
            f"{str(column)!r} is the {mined[column.label]} already. Give {flag} another column."
        )
    return column


def _names_items(sql: Executor, rows: Rows, shape: Shape, column: Column) -> bool:
    is_called_so = role_of(str(column)) in ("item", "name")
    if shape.layout == "long":
        params = {"rows": rows.view, "candidate": column, "item": shape.item}
        return is_called_so or bool(sql.value("hiding/data/names_items", **params))
    is_count = rows.text and rows.text.dialect.count_column == column.label
    if is_called_so or column.is_list or is_count:
        raise RobustSQLError(
            f"{str(column)!r} may list or count a basket's items, and would show the edits. "
            "Leave it out of --keep-col, or give the data a row per item."
        )
    return False


def _untrimmed_items(sql: Executor, rows: Rows, shape: Shape) -> list[Column]:
    """The file keeps the spaces that were trimmed on loading, and another reader may too."""
    item = shape.item
    if not (shape.layout == "long" and item and any(vars(item.tidying).values())):
        return []
    return [item] if sql.value("hiding/data/has_stray_spaces", rows=rows.view, item=item) else []
