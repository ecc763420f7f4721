"""Loads baskets."""

import math

from robustsql.data.baskets import Baskets, Listed, basket_lists
from robustsql.data.ids import resolve_items
from robustsql.data.reading.names import load_names
from robustsql.data.reading.options import BasketSource, GroupOptions, IgnoreOptions
from robustsql.data.reading.report import Report
from robustsql.data.reading.rows import Rows, numbered
from robustsql.data.reading.shapes import Shape, shape_of
from robustsql.data.reading.source import open_rows
from robustsql.data.reading.strays import check_for_strays
from robustsql.data.reading.values import ENOUGH_ROWS
from robustsql.engine import Executor, Table
from robustsql.errors import RobustSQLError
from robustsql.printable import counted

# What it costs to find repeats with a bit for every item, in comparisons of a plain search.
COMPARISONS_PER_LINE = 24
COMPARISONS_PER_BIT = 0.15


def load_baskets(sql: Executor, options: BasketSource) -> Baskets:
    """With --group-by, `scenarios` is the run's `groups` (scenario, baskets, group_id)."""
    with open_rows(sql, options) as rows:
        return read_baskets(Report(sql, options), rows, shape_of(sql, rows, options))


def read_baskets(report: Report, rows: Rows, shape: Shape) -> Baskets:
    sql, options = report.sql, report.options
    is_grouped = shape.group is not None
    if not (sql.abilities.keeps_row_order or shape.owner) and options.needs_basket_ids:
        raise RobustSQLError(
            f"On {sql.abilities.engine}, rows have no order to name a basket by. Give --basket-col."
        )
    view = rows.view if shape.owner else numbered(sql, rows)
    lines = sql.scratch("data/reading/baskets/basket_lines", rows=view, shape=shape)
    if shape.quantity or shape.rating:
        lines = _bought(report, shape, lines)
    times = _times(report, shape, lines) if shape.time else None
    if shape.time:
        lines = _replaced(sql, lines, "untimed_lines")
    listed, faulty = _listed(report, lines, is_grouped)
    lines = listed.lines
    count, fingerprint = sql.row(
        "data/reading/baskets/totals", lines=lines, baskets=listed.lists, is_grouped=is_grouped
    )
    if not count:
        raise report.nothing_read("baskets", shape)
    if lines.rows == count > 1:
        _check_single_items(report, rows, shape, faulty)
    if not (shape.owner or options.layout) and shape.item and shape.item.kind == "json":
        _check_records(report, count, lines.rows)
    items = counted(listed.item_counts.rows, "item")
    contents = f"{counted(count, 'basket')} of {items} ({lines.rows:,} in all)"

    # Baskets are counted first, so that leaving an item out changes no other item's support.
    groups = sql.keep("data/reading/baskets/groups", lines=lines) if is_grouped else None
    if groups:
        lines = _replaced(sql, lines, "grouped_lines", groups=groups)
        count = sql.value("data/reading/baskets/grouped_count", groups=groups)
        contents += f", in {counted(groups.rows, 'group')},"
    names = load_names(report, rows, shape, lines)
    lines = without_ignored(report, lines, names)
    check_for_strays(report, rows, shape, lines, listed.item_counts, count)
    if isinstance(options, GroupOptions) and options.by_category:
        lines, names = _by_category(report, lines, names), None
    report.tell(rows, shape, contents, fingerprint)
    return Baskets(lines, count, groups, names, times, listed=listed)


def _listed(report: Report, lines: Table, is_grouped: bool) -> tuple[Listed, Table]:
    """The clean lines with their lists, and the lines that were repeated or incomplete."""
    sql = report.sql
    items = sql.scratch("data/reading/baskets/numbered_items", lines=lines)
    shared = {"items": items, "is_grouped": is_grouped}
    with sql.joins_as_written():
        lists = basket_lists(sql, "data/reading/baskets/numbered_baskets", lines, **shared)
        faulty = sql.scratch(
            "data/reading/baskets/faulty_lines",
            lines=lines,
            baskets=lists,
            longest_searched=_longest_searched(items.rows),
            **shared,
        )
    if not faulty.rows:
        return Listed(lines, items, items, lists), faulty
    report.drop("data/reading/baskets/dropped_rows", lines=faulty, is_grouped=is_grouped)
    lines = _replaced(sql, lines, "clean_lines", faulty=faulty, is_grouped=is_grouped)
    counts = sql.scratch("data/reading/baskets/numbered_items", lines=lines)
    clean_lists = sql.scratch("data/reading/baskets/clean_baskets", baskets=lists, faulty=faulty)
    sql.drop(lists)
    return Listed(lines, counts, items, clean_lists), faulty


def _longest_searched(items: int) -> int:
    """The length n at which a list's n²/2 comparisons cost as much as setting its bits."""
    per_line, per_list = COMPARISONS_PER_LINE, COMPARISONS_PER_BIT * items
    return int(per_line + math.sqrt(per_line**2 + 2 * per_list))


def _bought(report: Report, shape: Shape, lines: Table) -> Table:
    """The lines, less those whose quantity or rating says that nothing was bought."""
    sql = report.sql
    unbought, returns = sql.row("data/reading/baskets/unbought_counts", lines=lines)
    if unbought:
        report.drop("data/reading/baskets/unbought_rows", lines=lines, is_rated=bool(shape.rating))
    if returns and shape.quantity:
        report.remark(
            f"Returns count as purchases: {counted(returns, 'row')} with a negative quantity. "
            f"To leave them out, give --where '{shape.quantity.name} > 0'."
        )
    return _replaced(sql, lines, "bought_lines")


def _check_single_items(report: Report, rows: Rows, shape: Shape, faulty: Table) -> None:
    """Baskets of one item each are seldom what a source means."""
    has_ownerless = report.sql.value("data/reading/baskets/has_ownerless", lines=faulty)
    if has_ownerless and shape.layout == "long":
        raise RobustSQLError(
            f"Each basket has one item, and other rows have no {str(shape.owner[0])!r}. If that is "
            "written only on a basket's first row, fill it down. Else choose another --basket-col."
        )
    if rows.text and rows.text.dialect.holds_baskets:
        report.remark("Each basket has one item. If spaces part the items, give --separator space.")
    else:
        report.remark(
            "Each basket has one item. Check --basket-col, or if a cell lists several items, "
            "give --layout baskets."
        )


def _check_records(report: Report, lists: int, values: int) -> None:
    """JSON's lists of mixed types and one length are the rows of a table, as pandas writes them."""
    if lists >= ENOUGH_ROWS and values % lists == 0:
        raise RobustSQLError(
            f"The lists in {report.options.label} may be the rows of a table. Save those as "
            "records or as CSV. If they are baskets, give --layout baskets."
        )


def _times(report: Report, shape: Shape, lines: Table) -> Table | None:
    sql = report.sql
    known, unreadable = sql.row("data/reading/baskets/time_counts", lines=lines)
    if unreadable:
        report.without_times(shape, is_needed=False)
    if unreadable or not known:
        return None
    return sql.scratch("data/reading/baskets/purchase_times", lines=lines)


def without_ignored(report: Report, lines: Table, names: Table | None) -> Table:
    """Any table with an `item_id`, less the rows of the items that --ignore names."""
    sql, options = report.sql, report.options
    if not isinstance(options, IgnoreOptions) or not options.ignore:
        return lines
    items = resolve_items(sql, lines, options.ignore, names)
    kept = _replaced(sql, lines, "wanted_lines", items=items)
    deleted = lines.rows - kept.rows
    report.remark(f"--ignore left out {counted(items.rows, 'item')}, in {counted(deleted, 'row')}.")
    if not kept.rows:
        raise RobustSQLError("--ignore leaves no items.")
    return kept


def _by_category(report: Report, lines: Table, names: Table | None) -> Table:
    sql = report.sql
    missing = names and sql.value("data/reading/names/uncategorised", names=names)
    if names is None or missing == names.rows:
        raise RobustSQLError("--by-category needs categories. Give --names or --category-col.")
    if missing:
        report.remark(f"--by-category left out {counted(missing, 'item')} with no category.")
    return _replaced(sql, lines, "category_lines", names=names)


def _replaced(sql: Executor, lines: Table, template: str, **params: object) -> Table:
    new_lines = sql.scratch(f"data/reading/baskets/{template}", lines=lines, **params)
    sql.drop(lines)
    return new_lines
