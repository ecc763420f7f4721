"""Stops where a column's name gave it a role, and the other columns' values speak against that."""

import re
from collections import defaultdict
from collections.abc import Sequence

from robustsql.data.reading.assignment import Assignment, may_hold_ratings
from robustsql.data.reading.columns import Column, known_column
from robustsql.data.reading.roles import candidates, hints_at_ratings, is_measure, names_place
from robustsql.data.reading.values import ENOUGH_ROWS, ENOUGH_TO_COUNT, NEARLY_ALL, Values, share
from robustsql.errors import RobustSQLError

# A rating in words or signs, such as "4/5" or a row of stars.
_SPELLED_RATING = re.compile(r"[\d.]+ *(/|out of) *(5|10)( stars)?|[\u2605\u2606\u2b50]+|\d stars?")


def check_item(roles: Assignment, item: Column) -> None:
    """Stop if the column that is named as the item has gaps, or only numbers the rows."""
    rivals = [each for each in roles.free if not is_measure(each.label)]
    rivals = [each for each in rivals if not roles.values[each].is_unique]
    if roles.given.get("item_col") or not rivals:
        return
    own, named = roles.values[item], candidates("item", [each.label for each in rivals])
    for rival in (each for each in rivals if each.label in named):
        if sum(map(bool, own.cells)) < NEARLY_ALL * sum(map(bool, roles.values[rival].cells)):
            raise RobustSQLError(
                f"The column {item.label!r} is empty in many rows that have a {rival.label!r}. "
                "Choose one of them with --item-col."
            )
    is_key = len(own.cells) >= ENOUGH_ROWS and own.stem is not None and own.is_unique
    if _numbers_lines(roles, item) or (named and is_key and roles.values.is_key(item)):
        raise RobustSQLError(
            f"The column {item.label!r} seems to number the rows, and not to name their items. "
            f"Choose the item with --item-col, such as {(named or [rivals[0].label])[0]!r}."
        )


def _numbers_lines(roles: Assignment, item: Column) -> bool:
    """Whether baskets of several sizes all count up in the same way."""
    owners = zip(*(roles.values[each].cells for each in roles.owner), strict=True)
    baskets = defaultdict(list)
    for owner, cell in zip(owners, roles.values[item].cells, strict=True):
        baskets[owner].append(cell)
    longest = max(baskets.values(), key=len)
    is_start = (each == longest[: len(each)] for each in baskets.values())
    is_telling = len(baskets) >= ENOUGH_TO_COUNT and len(set(map(len, baskets.values()))) > 1
    return is_telling and len(Values(longest).steps) == 1 and share(is_start) >= NEARLY_ALL


def check_basket(roles: Assignment) -> None:
    """Stop if the baskets' numbers start again each day, or in each store."""
    names = [each.label for each in roles.owner]
    if roles.options.owner_columns or not candidates("basket", names):
        return
    day = known_column(roles.free, "time")
    days = [day] if day and roles.values[day].are_dates else []
    places = [each for each in roles.free if names_place(each.label)]
    for column in (*days, *places):
        if roles.values.shared_ids(roles.owner[0], column, is_day=column in days) > 1 / 2:
            basket = f"--basket-col {names[0]!r}"
            raise RobustSQLError(
                f"The same {names[0]!r} comes with several values of {column.label!r}. If those "
                f"are different baskets, give {basket} --basket-col {column.label!r}. "
                f"If they are one, give only {basket}."
            )


def check_purchases(roles: Assignment) -> None:
    """Stop if a user's rows may be ratings under another name, or the baskets of visits."""
    names = [each.label for each in roles.owner]
    if not roles.may_rate or candidates("basket", names):
        return
    spare = [each for each in roles.free if not is_measure(each.label)]
    hinted = [each for each in roles.free if hints_at_ratings(each.label)]
    for column in hinted or (spare if len(spare) == 1 else []):
        values = roles.values[column]
        is_varied = len(set(values.numbers)) > 1
        if values.could_be_ratings and is_varied and not values.could_be_quantities:
            raise may_hold_ratings(column)
    for column in roles.free:
        values = roles.values[column]
        is_spelled = share(map(_SPELLED_RATING.fullmatch, values.filled)) >= NEARLY_ALL
        if len(set(values.filled)) > 1 and (is_spelled or (column in hinted and values.are_flags)):
            raise RobustSQLError(
                f"The column {column.label!r} may hold opinions. Choose the likes with --where, or "
                "make it a number with --query. To read every row as a purchase, give "
                "--rating-col none."
            )
    day = known_column(roles.free, "time")
    is_asked = day and not roles.prefers_ratings and roles.values[day].are_dates
    if day and is_asked and roles.values.has_visits(roles.owner[0], day):
        user = f"--basket-col {names[0]!r}"
        raise RobustSQLError(
            f"A basket may be all that a user bought, or one visit. Give {user} for the "
            f"first, or {user} --basket-col {day.label!r} for the second."
        )


def check_matrix(roles: Assignment, cells: Sequence[Column]) -> None:
    """Stop if the rows may be the items, or a column is about the row, as an age or a sum is."""
    if roles.options.layout:
        return
    owner = [each.label for each in roles.owner]
    if candidates("item", owner) and not roles.options.owner_columns:
        raise RobustSQLError(
            f"Each row seems to be an item ({roles.owner[0].label!r}), and each column a basket or "
            "a user. Turn the table round. If the rows are baskets, give --layout wide."
        )
    values = [roles.values[each] for each in cells]
    top = max((max(each.numbers, default=1) for each in values if each.has_gaps), default=None)
    for column, own in zip(cells, values, strict=True):
        is_full = len(own.cells) >= ENOUGH_TO_COUNT and not own.has_gaps
        is_ignored = column.label in (roles.given.get("ignore") or ())
        if top is not None and is_full and max(own.numbers, default=0) > top and not is_ignored:
            raise RobustSQLError(
                f"The column {column.label!r} is filled in every row, with higher numbers than the "
                "others have. If it is no item, leave it out with --ignore or --query. If it is, "
                "give --layout wide."
            )
