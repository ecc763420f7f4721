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
# As in "2 x tea", "tea x2" or "tea (2)". A few real products have names like these.
COUNT = r"(?i)^[0-9]{1,3} ?[x\x{d7}*] +| +[x\x{d7}] ?[0-9]{1,3}$| *\((x|qty:? *)?[0-9]{1,2}\)$"
MOST_COUNTED = 0.2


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
    example, counted = report.sql.row(
        "data/reading/evidence/counted_items", items=items, count_pattern=COUNT
    )
    if counted > max(1, MOST_COUNTED * items.rows):
        raise RobustSQLError(
            f"Many items have a count in their text, as {example[:40]!r} does, so one product "
            f"would be several items. Take the counts out, in the file or with --query. {keep}"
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
