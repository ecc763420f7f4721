"""Stops at the totals, footers, rules and counts that a report puts among its data."""

import re

from robustsql.data.reading.report import Report
from robustsql.data.reading.rows import Rows
from robustsql.data.reading.shapes import Shape
from robustsql.data.reading.values import NEARLY_ALL
from robustsql.engine import Name, Table
from robustsql.errors import RobustSQLError

# More ids than this without a digit are names, and so are any beside too few with one.
MOST_STRAYS = 5
NUMBERED_PER_STRAY = 2
TOTAL = "(?i)^((grand|sub)[ -]?)?(totals?|all|sum|average|mean):?$"
# What is no part of a product's name: a count or a bullet, as in "2 x tea", "- tea" or "tea (2)".
MARK = (
    r"(?i)^([0-9]{1,3}( ?[x\x{d7}*]|[.)])?|[-*\x{2022}]) +"
    r"|( +[x\x{d7}] ?| ?[*:] ?)[0-9]{1,2}$| *\((x|qty:? *)?[0-9]{1,2}\)$"
)
# What is left where a list was cut in the wrong place: half a bracket, or two items that it joins.
FRAGMENT = r"^[^(\[{]*[)\]}]$|[(\[{][^)\]}]*$"
JOINER = "(^| )(and|[+&])( |$)| ?/ ?"
# A few real products have names like those.
MOST_ODD_ITEMS = 0.1


def check_for_strays(
    report: Report, rows: Rows, shape: Shape, lines: Table, items: Table, owners: int
) -> None:
    """`lines` has the ids as read. A database holds no reports, and --layout vouches for a file."""
    if report.options.layout or not (rows.text or shape.layout == "wide"):
        return
    keep = f"If that is data, give --layout {shape.layout}."
    if words := _words_among_numbers(report, shape, lines, owners):
        raise RobustSQLError(
            f"The ids in {str(shape.owner[0])!r} have digits, but for "
            f"{', '.join(repr(word[:40]) for word in words)}. If that is a total, a footer or "
            f"no id, remove its rows or leave them out with --where. {keep}"
        )
    totals = report.sql.rows(
        "data/reading/evidence/total_items",
        lines=lines,
        items=items,
        total=TOTAL,
        fewest_lines=NEARLY_ALL * owners,
    )
    if totals:
        ((name,), *_) = totals
        raise RobustSQLError(
            f"Nearly everyone has the item {name!r}. If it is a total, give --ignore {name!r}. "
            + keep
        )
    if not shape.item_columns:
        _check_item_names(report, shape, items, keep)


def _check_item_names(report: Report, shape: Shape, items: Table, keep: str) -> None:
    marked, marked_example, cut, cut_example, has_joiner = report.sql.row(
        "data/reading/evidence/odd_items", items=items, mark=MARK, fragment=FRAGMENT, joining=JOINER
    )
    if marked > max(1, MOST_ODD_ITEMS * items.rows):
        raise RobustSQLError(
            f"Many items have a count or a bullet in their text, as {marked_example[:40]!r} does, "
            f"so one product would be several. Take those out, in the file or with --query. {keep}"
        )
    if (has_joiner or cut > MOST_ODD_ITEMS * items.rows) and shape.layout == "baskets":
        raise RobustSQLError(
            f"The item {cut_example[:40]!r} seems cut in the wrong place. Put an item that holds "
            f"the separator in quotes, or give another --separator. {keep}"
        )


def _words_among_numbers(report: Report, shape: Shape, lines: Table, owners: int) -> list[str]:
    if [column.kind for column in shape.owner] != ["text"]:
        return []
    shared = {"lines": lines, "owner": Name("user_id" if shape.holds_ratings else "basket_id")}
    first = report.sql.value("data/reading/evidence/first_id", **shared)
    found = report.sql.rows(
        "data/reading/evidence/ids_without_digits",
        stem=re.split(r"\d", first, maxsplit=1)[0],
        most=MOST_STRAYS + 1,
        **shared,
    )
    are_strays = len(found) <= min(MOST_STRAYS, (owners - len(found)) / NUMBERED_PER_STRAY)
    return [word for (word,) in found] if are_strays else []
