"""The demo's shop: a DuckDB file of orders and ratings, with groceries for items."""

from fractions import Fraction
from pathlib import Path

from robustsql.data.generate.baskets import BasketShape, fill_baskets
from robustsql.data.generate.ratings import RatingShape, rate_items
from robustsql.engine import Executor
from robustsql.errors import StepError

# The comment on both tables, by which the demo knows its own file.
MARK = "Synthetic data, made by robustsql demo."
SEED = 0


def write_shop(sql: Executor, path: Path) -> None:
    """Write `order_lines(order_id, item)` and `ratings(user_id, item, rating)` to a new file."""
    with sql.throwaway():
        items = sql.scratch("data/generate/shop/items")
        patterns = sql.scratch("data/generate/shop/patterns", items=items)
        orders = BasketShape(
            baskets=5_000, items=items.rows, mean_length=Fraction(5), length_skew=Fraction(3, 10)
        )
        raters = RatingShape(
            users=300, items=items.rows, mean_length=Fraction(36), length_skew=Fraction(1, 2)
        )
        sql.execute(
            "data/generate/shop/write",
            path=path,
            items=items,
            baskets=fill_baskets(sql, patterns, orders, SEED),
            ratings=rate_items(sql, items, raters, SEED),
            mark=MARK,
        )


def is_shop(sql: Executor, path: Path) -> bool:
    """Whether `write_shop` made this file."""
    try:
        sql.execute("data/generate/shop/attach", path=path)
    except StepError:
        return False
    return bool(sql.value("data/generate/shop/is_marked", mark=MARK))
