"""Decides which column is what.

A name suggests a role, and the values must bear it out. Where two readings are fair, it asks for
the option that decides.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from robustsql.data.reading import lists, matrices
from robustsql.data.reading.columns import Column, given_column, known_column, listed
from robustsql.data.reading.evidence import Evidence
from robustsql.data.reading.options import (
    NO_COLUMN,
    BasketSource,
    EitherSource,
    GroupOptions,
    RatingSource,
    SourceOptions,
)
from robustsql.data.reading.roles import (
    LISTS,
    candidates,
    could_be_id,
    hints_at_ratings,
    is_measure,
    is_only_a_name,
    plain,
    role_of,
)
from robustsql.data.reading.rows import GROUP, Rows
from robustsql.data.reading.values import ENOUGH_ROWS, NEARLY_ALL, USUAL_TOP_RATING, share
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
    return _checked(sql, rows, _Roles(Evidence(sql, rows), options, as_profiles).shape())


@dataclass
class _Roles:
    """Gives the columns their roles: first those that the user gave, then the others in turn."""

    values: Evidence
    options: SourceOptions
    as_profiles: bool
    owner: tuple[Column, ...] = ()
    found: dict[str, Column] = field(default_factory=dict)

    # Columns whose names fit a role, but which hold nothing.
    empty: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        options, self.rows = self.options, self.values.rows
        self.given = vars(options)
        self.must_rate = not isinstance(options, BasketSource) or (
            isinstance(options, EitherSource) and options.asks_for_ratings
        )
        self.may_rate = self.must_rate or (
            isinstance(options, RatingSource)
            and not (self.given["basket_col"] or options.rating_col or options.layout == "baskets")
        )
        self.prefers_ratings = (
            self.must_rate or self.as_profiles or bool(self.given.get("user_col"))
        )
        self.owner = tuple(given_column(self.rows.columns, each) for each in options.owner_columns)
        for role in ("item", "rating", "time"):
            if (name := self.given.get(f"{role}_col")) and name != NO_COLUMN:
                self.found[role] = given_column(self.rows.columns, name)

    @property
    def free(self) -> list[Column]:
        taken = {each.label for each in (*self.owner, *self.found.values())}
        return [each for each in self.rows.columns if each.label not in taken]

    @property
    def seeks_owner(self) -> bool:
        return not (self.owner or self.given.get("basket_col"))

    @property
    def _is_arff(self) -> bool:
        return bool(self.rows.text and self.rows.text.form == "ARFF" and not self.must_rate)

    def shape(self) -> Shape:
        layout = self.options.layout
        if self.must_rate and layout in ("baskets", "attributes"):
            raise RobustSQLError(f"Ratings are laid out long or wide, not as --layout {layout}.")
        if isinstance(self.options, GroupOptions) and (name := self.options.group_by):
            name = GROUP if str(self.rows.columns[-1]) == GROUP else name
            self.found["group"] = given_column(self.rows.columns, name)
        is_matrix = layout in ("wide", "attributes") or (not layout and self._is_matrix())
        shape = self._matrix() if is_matrix else self._items()
        time = self._time(shape) if shape.holds_ratings or self.as_profiles else None
        return replace(
            shape,
            owner=tuple(map(self.values.as_ids, shape.owner)),
            item=shape.item and self.values.as_ids(shape.item),
            group=self.found.get("group"),
            time=time and self.values.as_times(time),
            not_rated=self.given.get("not_rated"),
        )

    def _names(self, role: str) -> list[str]:
        """The free columns whose names fit a role best. An empty column has no role."""
        # Which column is the basket may depend on one that has its role already.
        columns = self.rows.columns if role == "basket" else self.free
        by_name = {each.label: each for each in columns}
        while (found := candidates(role, by_name)) and len(self.rows.columns) > 2:
            if not (empty := [name for name in found if self.values.is_empty(by_name[name])]):
                break
            self.empty.update(empty)
            by_name = {name: each for name, each in by_name.items() if name not in empty}
        return [each.label for each in self.free if each.label in found]

    def _named(self, role: str) -> Column | None:
        names = self._names(role)
        if len(names) > 1:
            choices = " or ".join(names)
            raise RobustSQLError(f"The {role} could be {choices}. Choose with --{role}-col.")
        return next((each for each in self.free if each.label in names), None)

    def _spare(self) -> Column | None:
        """The only column that is left, unless its name says that it holds no ids."""
        free = [each for each in self.free if not candidates("time", [each.label])] or self.free
        return free[0] if len(free) == 1 and could_be_id(free[0].label) else None

    def _is_matrix(self) -> bool:
        if self.found.keys() & {"item", "rating"}:
            return False
        is_owned = self.owner or self._names("basket") or self._names("user")
        # A shop may sell a book, but not an item_id.
        is_long = any(len(self.free) < 3 or is_only_a_name(name) for name in self._names("item"))
        if is_owned and is_long:
            return False
        return self._is_arff or matrices.is_matrix(
            self.values, self.free, is_owned=bool(self.owner)
        )

    def _matrix(self) -> Shape:
        cells, layout = self.free, self.options.layout
        if self._is_arff and not layout and not all(self.values[each].are_flags for each in cells):
            # As Weka takes them.
            layout = "attributes"
        if self.seeks_owner and (column := matrices.id_column(self.values, cells, layout)):
            self.owner, cells = (column,), [each for each in cells if each != column]
        if layout == "attributes" or (
            not self.must_rate and matrices.are_attributes(self.values, cells)
        ):
            return Shape("attributes", self.owner, item_columns=tuple(cells))
        cells = matrices.item_columns(self.values, cells)
        names = [each.label for each in self.owner]
        is_by_user = candidates("user", names) or self.prefers_ratings
        holds_ratings = self.must_rate or (
            self.may_rate
            and bool(is_by_user and not candidates("basket", names))
            and not all(self.values[each].are_flags for each in cells)
        )
        return Shape("wide", self.owner, item_columns=tuple(cells), holds_ratings=holds_ratings)

    def _items(self) -> Shape:
        """A row per item, or a list of items in each row."""
        if "item" not in self.found and (item := self._item()):
            self.found["item"] = item
        is_listed = "item" in self.found and self.found["item"].is_list
        if not is_listed and (not self.rows.has_names or self._is_number_and_word()):
            self._by_position()
        if "rating" not in self.found and not is_listed and self._is_rated():
            self.found["rating"] = self._named("rating")  # type: ignore[assignment]
        is_rated = self.must_rate or "rating" in self.found
        if self.seeks_owner:
            owner = None if is_rated else self._named("basket")
            owner = owner or self._named("user")
            if not owner and "item" in self.found and not is_listed:
                owner = self._spare()
            self.owner = (owner,) if owner else ()
        if "item" not in self.found and (item := self._unnamed_item(is_rated)):
            self.found["item"] = item
        item, rating = self.found.get("item"), self.found.get("rating")
        if item and not is_rated:
            item = self._as_list(item)
        if item and item.is_list and not is_rated:
            return Shape("baskets", self._list_owner(), item)
        if not (item and self.owner) or (is_rated and not rating):
            raise self._in_doubt(is_rated)
        if rating is None:
            self._check_purchases()
            return Shape("long", self.owner, item, quantity=known_column(self.free, "quantity"))
        is_bought = isinstance(self.options, BasketSource) and self.values.has_one_value(
            rating, self.given["not_rated"]
        )
        return Shape("long", self.owner, item, holds_ratings=not is_bought, rating=rating)

    def _item(self) -> Column | None:
        if len(self.rows.columns) == len(self.free) == 1:
            (only,) = self.free
            is_id = role_of(only.label) in ("basket", "user", "id") and not only.is_list
            values = self.values[only]
            has_lists = lists.bracketed_syntax(values) or lists.joined_syntax(values)
            return only if has_lists or not is_id else None
        listed_items = [each for each in self.free if each.is_list]
        is_plain = self.options.layout == "baskets" or bool(self.rows.text)
        if len(listed_items) == 1 and (is_plain or not self._names("item")):
            return None if self.must_rate or self._is_rated() else listed_items[0]
        return self._named("item")

    def _unnamed_item(self, is_rated: bool) -> Column | None:
        if self.options.layout == "long" and self.seeks_owner and len(self.free) == 2:
            self.owner = (self.free[0],)
        if self.owner and (spare := self._spare()):
            return spare
        if is_rated or self.options.layout == "long":
            return None
        holding_lists = [each for each in self.free if self._holds_lists(each)]
        return holding_lists[0] if len(holding_lists) == 1 else None

    def _holds_lists(self, column: Column) -> bool:
        values = self.values[column]
        if column.kind != "text" or values.are_numbers or values.are_dates:
            return False
        joined = lists.joined_syntax(values)
        # Any remark or address has spaces.
        is_joined = joined and (joined.separator != " " or len(self.rows.columns) == 2)
        return bool(
            lists.bracketed_syntax(values)
            or (joined and is_joined and lists.are_mixed(values, joined))
        )

    def _is_rated(self) -> bool:
        """Whether a column named as a rating is one: a basket's lines may have a score too."""
        if not (self.may_rate and self._names("rating")):
            return False
        has_user = bool(self.owner or (self.as_profiles and self._names("user")))
        return self.must_rate or has_user or not self._names("basket")

    def _by_position(self) -> None:
        """Columns with no names are user, item, rating and time, if their values agree."""
        if len(self.rows.columns) not in (2, 3, 4) or self.given.get("basket_col"):
            return
        if not (pair := self._owner_and_item()):
            return
        (first, second), others = pair, self.rows.columns[2:]
        times = [each for each in others[-1:] if self.values[each].are_times]
        numbers = [each for each in others if each not in times and each in self.free]
        if not others:
            is_borne_out = self.options.layout == "long" or self._are_pairs(first, second)
        elif self.given.get("rating_col"):
            is_borne_out = self.found.get("rating", others[0]) == others[0]
        elif not numbers:
            is_borne_out = not self.values[first].is_unique
        elif is_borne_out := self._are_ratings(first, second, numbers, is_timed=bool(times)):
            self.found["rating"] = numbers[0]
        if is_borne_out:
            self.owner, self.found["item"] = (first,), second
            # Times that are small numbers still put ratings in order.
            last = [each for each in others[1:] if self.values[each].are_numbers]
            for time in times or [each for each in last if not self.values[each].could_be_ratings]:
                self.found.setdefault("time", time)

    def _owner_and_item(self) -> tuple[Column, Column] | None:
        """The first two columns, the owner first. None if the options or the values forbid it."""
        pair = first, second = self.rows.columns[0], self.rows.columns[1]
        if self.owner or "item" in self.found:
            fitting = (
                (owner, item)
                for owner, item in (pair, (second, first))
                if self.owner in ((), (owner,)) and self.found.get("item", item) == item
            )
            return next(fitting, None)
        one, other = self.values[first], self.values[second]
        if one.are_product_codes or other.are_product_codes:
            return pair if other.are_product_codes else (second, first)
        is_name_first = one.stem is None and one.are_words and other.stem is not None
        is_unsorted = len(self.rows.columns) == 2 and not one.is_grouped
        if is_unsorted and other.is_grouped:
            if is_name_first:
                return second, first
            is_in_doubt = one.stem is None or not other.are_words
        else:
            are_titles = share(" " in cell for cell in one.filled) > 1 / 2
            is_in_doubt = is_name_first and (is_unsorted or are_titles)
        return None if is_in_doubt and not (self.must_rate or self.options.layout) else pair

    def _are_ratings(
        self, user: Column, item: Column, numbers: Sequence[Column], is_timed: bool
    ) -> bool:
        """Whether the first of the columns after a user and an item holds ratings."""
        rating, *spare = (self.values[each] for each in numbers)
        rivals = spare if rating.could_be_ratings else [*spare, self.values[item]]
        if not (self.may_rate and rating.are_numbers) or rating.are_times:
            return False
        if any(each.could_be_ratings for each in (spare if self.must_rate else rivals)):
            return False
        is_plain = rating.could_be_ratings and (is_timed or self._are_pairs(user, item))
        is_fair = is_plain or (self.prefers_ratings and not self._are_alike(user, item, numbers[0]))
        if is_fair and rating.could_be_quantities and not self.must_rate:
            raise _may_hold_ratings(numbers[0])
        return is_fair

    def _is_number_and_word(self) -> bool:
        """Whether two columns of unknown names are a number over its rows, and their words."""
        if len(self.rows.columns) != 2 or len(self.free) != 2 or self._names("basket"):
            return False
        first, second = (self.values[each] for each in self.free)
        return (
            first.stem is not None and first.is_grouped and second.stem is None and second.are_words
        )

    def _are_alike(self, *columns: Column) -> bool:
        """Whether columns have mostly the same many values, as those of baskets of three do."""
        sets = [set(self.values[each].filled) for each in columns]
        shared = len(set.intersection(*sets))
        return shared > USUAL_TOP_RATING and 3 * shared > len(set.union(*sets))

    def _are_pairs(self, owner: Column, item: Column) -> bool:
        """Whether rows are of an owner and an item, and not baskets of two or attributes."""
        owners, items = self.values[owner], self.values[item]
        pairs = set(zip(owners.cells, items.cells, strict=True))
        is_told_apart = owners.is_grouped or owners.are_numbers != items.are_numbers
        return (
            len(pairs) >= max(ENOUGH_ROWS, len(owners.cells) / 2)
            and not self._holds_lists(item)
            and (is_told_apart or self.as_profiles or len(self.rows.columns) > 2)
            and (len(pairs) >= NEARLY_ALL * len(owners.cells) or owners.is_grouped)
        )

    def _as_list(self, item: Column) -> Column:
        """The item column, as a list if each of its cells is the text of a whole basket."""
        layout = self.options.layout
        if item.is_list or item.kind != "text" or layout == "long":
            return item
        values = self.values[item]
        if not (syntax := lists.bracketed_syntax(values)):
            syntax = lists.joined_syntax(values)
            if layout or len(self.rows.columns) == 1:
                syntax = syntax or lists.ListSyntax()
            elif syntax is None or not self._is_joined(item, syntax):
                return item
        return replace(
            item, is_list=True, syntax=syntax, kind="nested" if syntax.is_nested else "text"
        )

    def _is_joined(self, item: Column, syntax: lists.ListSyntax) -> bool:
        values = self.values[item]
        if (
            values.are_numbers
            and syntax.separator == ","
            and len(values.numbers) == len(values.cells)
        ):
            return bool(self.owner) and self.values.is_key(*self.owner)
        is_mixed = lists.are_mixed(values, syntax)
        if not self.owner:
            return is_mixed or plain(item.label) in LISTS
        if self.values.is_key(*self.owner):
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

    def _list_owner(self) -> tuple[Column, ...]:
        """A row with a list is a basket of its own, unless an id joins it to others."""
        if self.options.owner_columns or self.given.get("basket_col"):
            return self.owner
        owner = self.owner or tuple(self.free[: not self.rows.has_names])
        if not owner or (self.rows.text and owner[0].label == self.rows.text.dialect.count_column):
            return ()
        if candidates("basket", [owner[0].label]):
            return owner
        is_user = self.as_profiles and candidates("user", [owner[0].label])
        is_id = is_user or (not self.values[owner[0]].are_dates and self.values.is_key(*owner))
        return owner if is_id else ()

    def _check_purchases(self) -> None:
        """Stop if a user's rows may be ratings under another name, or the baskets of visits."""
        names = [each.label for each in self.owner]
        if not self.may_rate or candidates("basket", names):
            return
        spare = [each for each in self.free if not is_measure(each.label)]
        hinted = [each for each in self.free if hints_at_ratings(each.label)]
        for column in hinted or (spare if len(spare) == 1 else []):
            values = self.values[column]
            is_varied = len(set(values.numbers)) > 1
            if values.could_be_ratings and is_varied and not values.could_be_quantities:
                raise _may_hold_ratings(column)
        day = known_column(self.free, "time")
        is_asked = day and not self.prefers_ratings and self.values[day].are_dates
        if day and is_asked and self.values.has_visits(self.owner[0], day):
            user = f"--basket-col {names[0]!r}"
            raise RobustSQLError(
                f"A basket may be all that a user bought, or one visit. Give {user} for the "
                f"first, or {user} --basket-col {day.label!r} for the second."
            )

    def _time(self, shape: Shape) -> Column | None:
        if self.given["time_col"] == NO_COLUMN or (shape.holds_ratings and shape.item_columns):
            return None
        others = set(self.free) - set(shape.item_columns)
        return self.found.get("time") or known_column([*others, *self.owner], "time")

    def _in_doubt(self, is_rated: bool) -> RobustSQLError:
        rows, label = self.rows, self.options.label
        if not self.values.first_rows:
            return RobustSQLError(
                f"{label} has no rows{' that meet --where' * bool(rows.unfiltered)}."
            )
        chosen = {"user" if is_rated else "basket": " + ".join(map(str, self.owner))}
        chosen |= {
            role: str(self.found.get(role, "")) for role in ("item", "rating")[: 1 + is_rated]
        }
        roles = [role for role, name in chosen.items() if not name]
        flags = " and ".join(f"--{role}-col" for role in roles)
        message = f"Cannot tell which column of {label} is the {' or the '.join(roles)}"
        known = [f"the {role} is {name}" for role, name in chosen.items() if name]
        if known := known + [f"{name} is empty" for name in sorted(self.empty)]:
            message += f" ({', '.join(known)})"
        if rows.has_names:
            message += f". Choose {flags} from: {listed(rows.columns)}."
        else:
            message += (
                f". It has no header: give {flags} as a position from 1 to {len(rows.columns)}."
            )
        if "basket" in roles and self.may_rate and len(rows.columns) > 2:
            message += " For ratings, give --rating-col."
        if "item" in roles:
            message += " For a column per item, add --layout wide."
        if "item" in roles and not is_rated:
            message += (
                " For an item in each cell, add --layout baskets."
                " For items such as column=value, add --layout attributes."
            )
        return RobustSQLError(message)


def _may_hold_ratings(column: Column) -> RobustSQLError:
    return RobustSQLError(
        f"The column {column.label!r} may hold ratings. If it does, give it as --rating-col. "
        "To read every row as a purchase, give --rating-col none."
    )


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
