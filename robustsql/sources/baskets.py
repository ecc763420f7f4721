"""Loads baskets."""

from robustsql.engine import Executor
from robustsql.itemsets import Baskets
from robustsql.sources.options import BasketSource
from robustsql.sources.rows import column, open_rows


def load_baskets(sql: Executor, options: BasketSource) -> Baskets:
    rows = open_rows(sql, options)
    lines = sql.scratch(
        "sources/basket_lines",
        rows=rows,
        basket=column(sql, rows, options.basket_col, 1),
        item=column(sql, rows, options.item_col, 2),
    )
    count, sql.fingerprint = sql.row("sources/basket_totals", lines=lines)
    return Baskets(lines, count)
