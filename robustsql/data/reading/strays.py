"""Stops at the totals, footers and rules that a report puts among its rows."""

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
