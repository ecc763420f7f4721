"""Baskets in the style of IBM's Quest generator: noisy copies of weighted patterns."""

from dataclasses import dataclass
from fractions import Fraction

from robustsql.data.generate.batches import keep_in_batches
from robustsql.engine import Executor, Table

MOST_PATTERNS = 1_000_000


@dataclass(frozen=True, kw_only=True)
class BasketShape:
    baskets: int = 10_000
    items: int = 1_000
    mean_length: Fraction = Fraction(10)
    # The deviation of the logarithm of a factor that stretches each basket.
    length_skew: Fraction = Fraction(0)
    # The exponent of the power law by which patterns draw their items.
    item_skew: Fraction = Fraction(0)
    # None stands for as many as there are items.
    patterns: int | None = None
    pattern_length: Fraction = Fraction(4)


def generate_baskets(sql: Executor, shape: BasketShape, seed: int) -> Table:
    """Keep `patterns` and `baskets`, and return the latter: (basket_id, item_id)."""
    patterns = sql.keep(
        "data/generate/baskets/patterns",
        patterns=shape.patterns or min(shape.items, MOST_PATTERNS),
        sizes=_size_tickets(sql, "pattern", shape.pattern_length),
        items=shape.items,
        item_skew=shape.item_skew,
        seed=seed,
    )
    return fill_baskets(sql, patterns, shape, seed)


def fill_baskets(sql: Executor, patterns: Table, shape: BasketShape, seed: int) -> Table:
    """Fill baskets from any table of (pattern_id, items, weight, drop_chance)."""
    weights = sql.scratch("data/generate/baskets/pattern_weights", patterns=patterns)
    return keep_in_batches(
        sql,
        "data/generate/baskets/baskets",
        shape.baskets,
        shape.mean_length,
        patterns=patterns,
        tickets=sql.scratch("data/generate/baskets/tickets", "pattern_tickets", weights=weights),
        sizes=_size_tickets(sql, "basket", shape.mean_length),
        mean_copy_size=sql.value("data/generate/baskets/mean_copy_size", patterns=patterns),
        items=shape.items,
        length_skew=shape.length_skew,
        seed=seed,
    )


def _size_tickets(sql: Executor, owner: str, mean: Fraction) -> Table:
    with sql.prefixed(f"{owner}_size"):
        weights = sql.scratch("data/generate/baskets/poisson_weights", "weights", mean=mean)
        return sql.scratch("data/generate/baskets/tickets", weights=weights)
