"""Decides which column is what. Where names and values leave a doubt, it asks for an option."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath

from robustsql.data.reading.columns import Column, given_column, known_column, listed
from robustsql.data.reading.options import (
    NO_COLUMN,
    BasketSource,
    EitherSource,
    GroupOptions,
    RatingSource,
    SourceOptions,
)
from robustsql.data.reading.roles import LISTS, MEASURES, candidates, plain
from robustsql.data.reading.rows import GROUP, Rows
from robustsql.engine import Executor
from robustsql.errors import RobustSQLError

SAMPLE_ROWS = 1000
# As seconds since 1970 this is 1973, and more than any rating or quantity.
EARLIEST_TIMESTAMP = 10**8
USUAL_TOP_RATING = 10
RATING_ROLES = ("user", "item", "rating", "time")


@dataclass(frozen=True)
class Shape:
    layout: str
    # The columns that name the basket or the user. With none, the row's number does.
    owner: tuple[Column, ...]
    # The column of items, or in the wide layout the column of each item.
    item: Column | None = None
    item_columns: tuple[Column, ...] = ()
    group: Column | None = None
    holds_ratings: bool = False
    rating: Column | None = None
    time: Column | None = None
    not_rated: str | None = None


@dataclass(frozen=True)
class Profile:
    """What the first rows of a column hold."""

    is_unique: bool
    are_numbers: bool
    are_flags: bool
    lowest: float | None
    highest: float | None
    list_separator: str | None

    @property
    def are_timestamps(self) -> bool:
        return self.are_numbers and (self.lowest or 0) >= EARLIEST_TIMESTAMP

    @property
    def could_be_ratings(self) -> bool:
        return self.are_numbers and 0 < (self.highest or 0) <= USUAL_TOP_RATING


def shape_of(sql: Executor, rows: Rows, options: SourceOptions, as_profiles: bool = False) -> Shape:
    """Purchases or ratings, whichever the options' class and the source call for.

    For profiles, a doubt between the two goes to ratings, and purchases have their times.
    """
    if not isinstance(options, BasketSource):
        assert isinstance(options, RatingSource)
        return rating_shape(sql, rows, options)
    if not isinstance(options, EitherSource):
        return basket_shape(sql, rows, options)
    if _holds_ratings(sql, rows, options, as_profiles or options.needs_ratings):
        shape = rating_shape(sql, rows, options)
        if not (shape.rating and _has_one_value(sql, rows, shape.rating, shape.not_rated)):
            return shape
        shape = replace(shape, holds_ratings=False, group=_group(rows, options))
    else:
        shape = basket_shape(sql, rows, options)
    return replace(shape, time=_time(rows, shape, options) if as_profiles else None)


def _has_one_value(sql: Executor, rows: Rows, rating: Column, not_rated: str | None) -> bool:
    params = {"rows": rows.view, "rating": rating, "not_rated": not_rated}
    return all(
        sql.value("data/reading/ratings/has_one_value", **params, most=most)
        for most in (SAMPLE_ROWS, None)
    )


def _time(rows: Rows, shape: Shape, options: RatingSource) -> Column | None:
    if options.time_col:
        is_unwanted = options.time_col == NO_COLUMN
        return None if is_unwanted else given_column(rows.columns, options.time_col)
    if options.rating_col == NO_COLUMN and not rows.has_names and len(rows.columns) == 4:
        return rows.columns[3] if shape.item == rows.columns[1] else None
    used = (*shape.owner, shape.item, *shape.item_columns)
    free = [each for each in rows.columns if each not in used or each in shape.owner]
    return shape.time or known_column(free, "time")


def basket_shape(sql: Executor, rows: Rows, options: BasketSource) -> Shape:
    group = _group(rows, options)
    owner = tuple(given_column(rows.columns, each) for each in options.owner_columns)
    item = given_column(rows.columns, options.item_col) if options.item_col else None
    free = [each for each in rows.columns if each not in (*owner, item, group)]
    if options.layout == "wide" or (
        not options.layout and not item and _is_one_hot(sql, rows, free)
    ):
        return replace(_wide_shape(sql, rows, owner, free), group=group)

    lists = [each for each in free if each.is_list]
    if not item and len(lists) == 1 and (not known_column(free, "item") or options.layout):
        item = lists[0]
    item = item or known_column(free, "item", "--item-col")
    free = [each for each in free if each != item]
    if not owner and (basket := known_column(free, "basket", "--basket-col")):
        owner = (basket,)
    elif not owner and (user := known_column(free, "user", "--user-col")):
        owner = () if item and item.is_list else (user,)
    elif not owner and item and _is_one_id(free) and not item.is_list:
        owner = (free[0],)
    free = [each for each in free if each not in owner]
    if not item and _is_one_id(free) and (owner or options.layout == "baskets"):
        item = free[0]
    if not item and not owner and len(free) == 2 and options.layout == "long":
        owner, item = (free[0],), free[1]
    if not rows.has_names and not options.layout and _is_in_usual_order(rows, owner, item, options):
        owner, item = rows.columns[:1], rows.columns[1]
    item = item and _as_list(sql, rows, item, owner, options.layout)
    if not item or not (owner or item.is_list):
        raise _in_doubt(rows, {"basket": owner, "item": item}, options)
    return _checked(Shape("baskets" if item.is_list else "long", owner, item, group=group))


def rating_shape(sql: Executor, rows: Rows, options: RatingSource) -> Shape:
    if options.layout == "baskets":
        raise RobustSQLError("Ratings are laid out long or wide, not as --layout baskets.")
    given = {"user": options.user_col, "item": options.item_col, "rating": options.rating_col}
    given["time"] = None if options.time_col == "none" else options.time_col
    found = {role: given_column(rows.columns, name) for role, name in given.items() if name}

    def free() -> list[Column]:
        return [each for each in rows.columns if each not in found.values()]

    if options.layout == "wide":
        wide = _wide_shape(sql, rows, (found["user"],) if "user" in found else (), free())
        return replace(wide, holds_ratings=True, not_rated=options.not_rated)
    for role in [each for each in given if each not in found]:
        if column := known_column(free(), role, None if role == "time" else f"--{role}-col"):
            found[role] = column
    missing = [role for role in ("user", "item", "rating") if role not in found]
    if missing in (["user"], ["item"]) and _is_one_id(free()):
        found[missing[0]] = free()[0]
    elif _is_movielens(rows, options) and not found:
        found = dict(zip(RATING_ROLES, rows.columns, strict=True))
    elif not rows.has_names:
        found = _by_position(sql, rows, found)
    if not {"user", "item", "rating"} <= set(found):
        wanted = {role: found.get(role) for role in ("user", "item", "rating")}
        raise _in_doubt(rows, wanted, options)
    shape = Shape("long", (found["user"],), found["item"], holds_ratings=True)
    time = None if options.time_col == "none" else found.get("time")
    return _checked(replace(shape, rating=found["rating"], time=time, not_rated=options.not_rated))


def _is_in_usual_order(
    rows: Rows, owner: Sequence[Column], item: Column | None, options: SourceOptions
) -> bool:
    """Whether columns with no names are the user and the item of ratings, read as purchases."""
    agrees = (*owner, item) in [
        (*first, second)
        for first in ((), rows.columns[:1])
        for second in (None, *rows.columns[1:2])
    ]
    return agrees and len(rows.columns) > 1 and vars(options).get("rating_col") == NO_COLUMN


def _is_one_id(columns: Sequence[Column]) -> bool:
    return len(columns) == 1 and plain(str(columns[0])) not in MEASURES


def _profiles(sql: Executor, rows: Rows, columns: Sequence[Column]) -> list[Profile]:
    figures = sql.rows(
        "data/reading/rows/profiles", rows=rows.view, columns=columns, most=SAMPLE_ROWS
    )
    if not figures:
        raise RobustSQLError("The source has no rows, or --where leaves none.")
    return [Profile(*each) for each in figures]


def _holds_ratings(sql: Executor, rows: Rows, options: EitherSource, is_preferred: bool) -> bool:
    is_listed = options.layout == "baskets" or any(
        each.is_list for each in rows.columns[-1:] if rows.text
    )
    if options.asks_for_ratings or options.basket_col or options.rating_col or is_listed:
        return options.asks_for_ratings
    if options.layout == "wide":
        return options.needs_ratings or _is_rating_matrix(
            sql, rows, is_preferred or bool(options.user_col)
        )
    names = [str(each) for each in rows.columns]
    if rows.has_names:
        is_owned = options.user_col or candidates("user", names)
        has_baskets = candidates("basket", names) and not (
            options.user_col or (is_preferred and is_owned)
        )
        is_rated = candidates("rating", names) and (is_owned or len(names) == 3)
        return bool(is_rated) and not has_baskets
    if (is_preferred or options.user_col) and len(names) > 2:
        return True
    if _is_movielens(rows, options):
        return True
    if len(names) != len(RATING_ROLES):
        return False
    rating, time = _profiles(sql, rows, rows.columns[2:])
    return rating.could_be_ratings and time.are_timestamps


def _is_rating_matrix(sql: Executor, rows: Rows, is_preferred: bool) -> bool:
    """Whether a wide table has a row per user, and more than flags in its cells."""
    user = known_column(rows.columns, "user")
    cells = [each for each in rows.columns if each != user]
    if not ((user or is_preferred) and cells) or known_column(cells, "basket"):
        return False
    cells = cells[1:] if not user and _names_rows(sql, rows, cells[0]) else cells
    return not all(each.are_flags for each in _profiles(sql, rows, cells))


def _is_movielens(rows: Rows, options: SourceOptions) -> bool:
    is_named_so = PurePath(options.label).name in ("u.data", "ratings.dat")
    return is_named_so and not rows.has_names and len(rows.columns) == len(RATING_ROLES)


def _by_position(sql: Executor, rows: Rows, found: dict[str, Column]) -> dict[str, Column]:
    """Columns with no names are user, item, rating and perhaps time, if their values agree."""
    if len(rows.columns) not in (3, 4):
        return found
    usual = dict(zip(RATING_ROLES, rows.columns, strict=False))
    if any(usual.get(role) != column for role, column in found.items()):
        return found
    rating, *time = _profiles(sql, rows, rows.columns[2:])
    if "rating" not in found and (not rating.are_numbers or rating.are_timestamps):
        return found
    if time and "time" not in found and time[0].could_be_ratings:
        del usual["time"]
        # Either of two columns of small numbers could be the rating.
        return usual if "rating" in found else found
    return usual


def _group(rows: Rows, options: BasketSource) -> Column | None:
    if not isinstance(options, GroupOptions) or not options.group_by:
        return None
    is_expression = str(rows.columns[-1]) == GROUP
    return rows.columns[-1] if is_expression else given_column(rows.columns, options.group_by)


def _is_one_hot(sql: Executor, rows: Rows, free: Sequence[Column]) -> bool:
    is_long = known_column(free, "item") and known_column(rows.columns, "basket")
    has_items = rows.has_names or all(each.kind == "boolean" for each in free)
    if len(free) < 2 or is_long or not has_items or any(each.is_list for each in free):
        return False
    first, *others = _profiles(sql, rows, _ids_first(free))
    has_two_items = first.are_flags or len(others) > 1
    return (
        has_two_items
        and all(each.are_flags for each in others)
        and (first.are_flags or first.is_unique)
    )


def _wide_shape(
    sql: Executor, rows: Rows, owner: tuple[Column, ...], free: Sequence[Column]
) -> Shape:
    if not sql.abilities.reshapes_cells:
        raise RobustSQLError(
            f"On {sql.abilities.engine}, a column per item is not read. Unpivot it with --query."
        )
    free = _ids_first(free)
    if not owner and free and _names_rows(sql, rows, free[0]):
        owner, free = (free[0],), free[1:]
    if stray := [
        each for each in free if plain(str(each)).endswith("id") and _is_named_as_id(each)
    ]:
        raise RobustSQLError(
            f"The column {str(stray[0])!r} holds ids, not an item. Leave it out with --query."
        )
    if not free:
        raise RobustSQLError("--layout wide needs a column for each item, and there is none.")
    return _checked(Shape("wide", owner, item_columns=tuple(free)))


def _is_named_as_id(column: Column) -> bool:
    is_owner = any(candidates(role, [str(column)]) for role in ("basket", "user"))
    return is_owner or plain(str(column)) in ("id", "index")


def _ids_first(columns: Sequence[Column]) -> list[Column]:
    return sorted(columns, key=lambda column: not _is_named_as_id(column))


def _names_rows(sql: Executor, rows: Rows, column: Column) -> bool:
    """Whether the first column of a matrix holds ids, and not an item's values."""
    if _is_named_as_id(column):
        return True
    (profile,) = _profiles(sql, rows, [column])
    is_unnamed = rows.has_names and str(column) == "column1"
    return is_unnamed or (not profile.are_flags and (profile.is_unique or not profile.are_numbers))


def _as_list(
    sql: Executor, rows: Rows, item: Column, owner: tuple[Column, ...], layout: str | None
) -> Column:
    """The item column, as a list if each of its cells is the text of a whole basket."""
    may_list = layout == "baskets" or (not layout and plain(str(item)) in LISTS | {"basket"})
    if item.is_list or item.kind != "text" or not may_list:
        return item
    cells, *ids = _profiles(sql, rows, [item, *owner[:1]])
    if layout or (cells.list_separator and all(each.is_unique for each in ids)):
        if cells.list_separator == "[" and not sql.abilities.reshapes_cells:
            raise RobustSQLError(
                f"On {sql.abilities.engine}, text in brackets is no list. Make one with --query."
            )
        return replace(item, is_list=True, list_separator=cells.list_separator or ",")
    return item


def _checked(shape: Shape) -> Shape:
    used = [*shape.owner, *filter(None, (shape.item, shape.rating, shape.time))]
    for column in used:
        if used.count(column) > 1:
            raise RobustSQLError(
                f"The column {str(column)!r} is given twice. Each role has its own."
            )
    for column in (*used, *shape.item_columns):
        may_list = column == shape.item and not shape.holds_ratings
        is_key = column in shape.owner and column.kind == "nested"
        if (column.kind == "nested" and not is_key) or (column.is_list and not may_list):
            raise RobustSQLError(
                f"The column {str(column)!r} holds nested values. Unnest it with --query."
            )
    return shape


def _in_doubt(rows: Rows, wanted: Mapping[str, object], options: SourceOptions) -> RobustSQLError:
    roles = [role for role, column in wanted.items() if not column]
    flags = " and ".join(f"--{role}-col" for role in roles)
    message = f"Cannot tell which column of {options.label} is the {' or the '.join(roles)}. "
    if rows.has_names:
        message += f"Choose {flags} from: {listed(rows.columns)}."
    else:
        message += f"It has no header: give {flags} as a position from 1 to {len(rows.columns)}."
    if "basket" in wanted and not rows.has_names:
        message += " For a basket on each line, add --layout baskets."
    elif len(roles) > 1 or len(rows.columns) > len(RATING_ROLES):
        message += " For a column per item, add --layout wide."
    if "basket" in roles and isinstance(options, EitherSource) and len(rows.columns) > 2:
        message += " For ratings, give --rating-col."
    if roles == ["rating"] and isinstance(options, EitherSource):
        message += " For each user's items as a basket, give the user's column as --basket-col."
    return RobustSQLError(message)
