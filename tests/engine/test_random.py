"""The seeded draws of sql/macros/random.sql."""

import duckdb
import numpy as np
import pytest
from scipy import stats

from robustsql.engine import templates

SIDE = 300
DRAWS = SIDE * SIDE
# Five standard errors of a correlation between independent draws.
CHANCE = 5 / DRAWS**0.5


def expression(call):
    source = '{% import "macros/random.sql" as random %}{{ random.' + call + " }}"
    return templates._environment.from_string(source).render()


def grid(call):
    """The draw for each pair of keys a and b."""
    keys = f"range({SIDE}) as a (a), range({SIDE}) as b (b)"
    with duckdb.connect() as connection:
        drawn = connection.sql(f"select {expression(call)} as x from {keys} order by a, b")
        return drawn.fetchnumpy()["x"].reshape(SIDE, SIDE)


def correlation(left, right):
    return abs(np.corrcoef(left.ravel(), right.ravel())[0, 1])


def pairs_look_independent(left, right):
    cells = np.histogram2d(left.ravel(), right.ravel(), bins=32, range=[[0, 1], [0, 1]])[0]
    return stats.chisquare(cells.ravel()).pvalue > 1e-5 and correlation(left, right) < CHANCE


@pytest.mark.parametrize("seed", [0, 1, -7, 2**70])
def test_uniform_draws_are_uniform_and_distinct(seed):
    draws = grid(f'uniform({seed}, "test", ["a", "b"])').ravel()
    assert 0 < draws.min() < draws.max() < 1
    assert stats.kstest(draws, "uniform").pvalue > 1e-4
    assert len(np.unique(draws)) == DRAWS


@pytest.mark.parametrize(
    "other",
    [
        '1, "test", ["a", "b"]',
        '0, "tests", ["a", "b"]',
        '0, "test", ["a + 1000", "b"]',
        '0, "test", ["a", "b + 1024"]',
        '0, "test", ["a", "b + 2 ** 39"]',
        '0, "test", ["a", "b", 0]',
    ],
)
def test_another_seed_purpose_or_key_gives_independent_draws(other):
    assert pairs_look_independent(grid('uniform(0, "test", ["a", "b"])'), grid(f"uniform({other})"))


@pytest.mark.parametrize("keys", ['["a", "b"]', f'["a * {SIDE} + b"]', '["a", "b", 7]'])
def test_neighbouring_and_swapped_keys_give_independent_draws(keys):
    draws = grid(f'uniform(0, "test", {keys})')
    assert pairs_look_independent(draws[::2], draws[1::2])
    assert pairs_look_independent(draws[:, ::2], draws[:, 1::2])
    above = np.triu_indices(SIDE, 1)
    assert pairs_look_independent(draws[above], draws.T[above])


def test_normal_draws_are_normal():
    assert stats.kstest(grid('normal(0, "test", ["a", "b"])').ravel(), "norm").pvalue > 1e-4


@pytest.mark.parametrize("n", [2, 7, 256])
def test_integers_are_equally_likely(n):
    counts = np.bincount(grid(f'integer_below({n}, 0, "test", ["a", "b"])').ravel())
    assert len(counts) == n
    assert stats.chisquare(counts).pvalue > 1e-4


def test_extreme_keys_do_not_overflow():
    draws = grid('uniform(0, "test", ["9223372036854775807 - a", "-9223372036854775807 + b"])')
    assert stats.kstest(draws.ravel(), "uniform").pvalue > 1e-4


def test_draws_are_the_same_in_every_duckdb_version():
    with duckdb.connect() as connection:
        drawn = connection.sql("select " + expression('random_order(0, "x", [1, 2])')).fetchall()
    assert drawn == [(978505910449,)]
