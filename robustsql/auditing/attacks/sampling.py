"""Draws samples that mirror the data."""

import math

from robustsql.engine import Executor, Table


def stratified_keys(sql: Executor, population: Table, count: int, seed: str) -> tuple[int, ...]:
    """Up to `count` keys of a population (key, ratings, level), in order."""
    sample = sql.rows(
        "auditing/attacks/stratified_sample",
        population=population,
        count=count,
        bands=math.isqrt(count),
        seed=seed,
    )
    return tuple(key for (key,) in sample)
