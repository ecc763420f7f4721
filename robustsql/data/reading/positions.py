"""Gives roles to columns that have no names, by their order and their values."""

from collections.abc import Sequence

from robustsql.data.reading.assignment import Assignment, may_hold_ratings
from robustsql.data.reading.columns import Column
from robustsql.data.reading.list_columns import holds_lists
from robustsql.data.reading.values import ENOUGH_ROWS, NEARLY_ALL, USUAL_TOP_RATING, Values, share
from robustsql.errors import RobustSQLError

# Two rows of a user are of one day at least so often, and so many times as often as an item's.
LEAST_SITTING = 0.05
SITTING_RATIO = 4


def assign_by_position(roles: Assignment) -> None:
    """Columns with no names are user, item, rating and time, if their values agree."""
    if len(roles.rows.columns) not in (2, 3, 4) or roles.given.get("basket_col"):
        return
    if not (pair := _owner_and_item(roles)):
        return
    (first, second), others = pair, roles.rows.columns[2:]
    times = [each for each in others[-1:] if roles.values[each].are_times]
    numbers = [each for each in others if each not in times and each in roles.free]
    if not others:
        is_borne_out = roles.options.layout == "long" or _are_pairs(roles, first, second)
    elif roles.given.get("rating_col"):
        is_borne_out = roles.found.get("rating", others[0]) == others[0]
    elif not numbers:
        is_borne_out = not roles.values[first].is_unique
    elif is_borne_out := _are_ratings(roles, first, second, numbers, is_timed=bool(times)):
        roles.found["rating"] = numbers[0]
    if is_borne_out:
        if times:
            _check_sittings(roles, first, second, times[0])
        roles.owner, roles.found["item"] = (first,), second
        # Times that are small numbers still put ratings in order.
        last = [each for each in others[1:] if roles.values[each].are_numbers]
        for time in times or [each for each in last if not roles.values[each].could_be_ratings]:
            roles.found.setdefault("time", time)


def is_number_and_word(roles: Assignment) -> bool:
    """Whether two columns of unknown names are a number over its rows, and their words."""
    if len(roles.rows.columns) != 2 or len(roles.free) != 2 or roles.names_for("basket"):
        return False
    first, second = (roles.values[each] for each in roles.free)
    return first.stem is not None and first.is_grouped and second.stem is None and second.are_words


def _owner_and_item(roles: Assignment) -> tuple[Column, Column] | None:
    """The first two columns, the owner first. None if the options or the values forbid it."""
    pair = first, second = roles.rows.columns[0], roles.rows.columns[1]
    if roles.owner or "item" in roles.found:
        fitting = (
            (owner, item)
            for owner, item in (pair, (second, first))
            if roles.owner in ((), (owner,)) and roles.found.get("item", item) == item
        )
        return next(fitting, None)
    one, other = roles.values[first], roles.values[second]
    if one.are_product_codes or other.are_product_codes:
        return pair if other.are_product_codes else (second, first)
    is_name_first = one.stem is None and one.are_words and other.stem is not None
    is_unsorted = len(roles.rows.columns) == 2 and not one.is_grouped
    if is_unsorted and other.is_grouped:
        if is_name_first:
            return second, first
        is_in_doubt = one.stem is None or not other.are_words
    else:
        are_titles = share(" " in cell for cell in one.filled) > 1 / 2
        is_in_doubt = is_name_first and (is_unsorted or are_titles)
    return None if is_in_doubt and not (roles.must_rate or roles.options.layout) else pair


def _check_sittings(roles: Assignment, user: Column, item: Column, time: Column) -> None:
    """A user does much in one sitting, where an item's rows are spread over its life."""
    if roles.owner or "item" in roles.found or roles.values[item].are_product_codes:
        return
    of_user = roles.values.same_day_share(user, time)
    if of_user is None or of_user * SITTING_RATIO > 1:
        return
    if (roles.values.same_day_share(item, time) or 0) > max(SITTING_RATIO * of_user, LEAST_SITTING):
        raise RobustSQLError(
            f"{roles.options.label} has no header, and its times suggest that the item comes "
            "before the user. Give --user-col 2 --item-col 1, or --user-col 1 --item-col 2."
        )


def _are_ratings(
    roles: Assignment, user: Column, item: Column, numbers: Sequence[Column], is_timed: bool
) -> bool:
    """Whether the first of the columns after a user and an item holds ratings."""
    rating, *spare = (roles.values[each] for each in numbers)
    rivals = spare if rating.could_be_ratings else [*spare, roles.values[item]]
    if not (roles.may_rate and rating.are_numbers) or rating.are_times:
        return False
    if any(each.could_be_ratings for each in (spare if roles.must_rate else rivals)):
        return False
    is_plain = rating.could_be_ratings and (is_timed or _are_pairs(roles, user, item))
    is_fair = is_plain or (roles.prefers_ratings and not _are_alike(roles, user, item, numbers[0]))
    is_in_doubt = rating.could_be_quantities or _are_prices(roles.values[item], rating)
    if is_fair and is_in_doubt and not roles.must_rate:
        raise may_hold_ratings(numbers[0])
    return is_fair


def _are_prices(items: Values, numbers: Values) -> bool:
    """Whether each item has one number of its own, however often it comes."""
    different = len(set(items.cells))
    is_telling = len(items.cells) - different >= ENOUGH_ROWS and len(set(numbers.numbers)) > 2
    return is_telling and len(set(zip(items.cells, numbers.cells, strict=True))) == different


def _are_alike(roles: Assignment, *columns: Column) -> bool:
    """Whether columns have mostly the same many values, as those of baskets of three do."""
    sets = [set(roles.values[each].filled) for each in columns]
    shared = len(set.intersection(*sets))
    return shared > USUAL_TOP_RATING and 3 * shared > len(set.union(*sets))


def _are_pairs(roles: Assignment, owner: Column, item: Column) -> bool:
    """Whether rows are of an owner and an item, and not baskets of two or attributes."""
    owners, items = roles.values[owner], roles.values[item]
    pairs = set(zip(owners.cells, items.cells, strict=True))
    is_told_apart = owners.is_grouped or owners.are_numbers != items.are_numbers
    return (
        len(pairs) >= max(ENOUGH_ROWS, len(owners.cells) / 2)
        and not holds_lists(roles, item)
        and (is_told_apart or roles.as_profiles or len(roles.rows.columns) > 2)
        and (len(pairs) >= NEARLY_ALL * len(owners.cells) or owners.is_grouped)
    )
