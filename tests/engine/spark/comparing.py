"""DuckDB is the oracle: exact values must be equal, and doubles within 1e-9."""

import math
from decimal import Decimal

import duckdb

import robustsql

# How many candidates were counted depends on the kernel, and Spark's words are narrower.
ENGINES_OWN = {"levels"}


def assert_same_rows(wanted, found, label):
    wanted, found = (sorted(map(_plain, rows), key=_order) for rows in (wanted, found))
    assert len(found) == len(wanted), label
    unlike = [pair for pair in zip(wanted, found, strict=True) if not _is_same(*pair)]
    assert not unlike, f"{label}: {len(unlike)} of {len(wanted)} rows differ, such as {unlike[0]}"


def assert_same_runs(wanted, found):
    assert found.summary.finding == wanted.summary.finding
    assert set(found.tables()) == set(wanted.tables())
    names = set(wanted.tables()) - ENGINES_OWN
    with duckdb.connect(wanted.db, read_only=True) as workspace:
        for name in names:
            tables = [workspace.table(f"{run.name}.{name}") for run in (wanted, found)]
            assert tables[1].columns == tables[0].columns, name
            assert_same_rows(*(table.fetchall() for table in tables), name)


def on_both_engines(command, source, on_spark, **options):
    """Runs a command on each engine, compares every table, and returns Spark's run."""
    function = getattr(robustsql, command)
    wanted, found = function(source, **options), function(source, **options, **on_spark)
    assert_same_runs(wanted, found)
    return found


def _plain(value):
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return tuple(map(_plain, value))
    if isinstance(value, Decimal):
        return int(value) if value == int(value) else float(value)
    return value


def _order(value):
    if isinstance(value, tuple):
        return f"({','.join(map(_order, value))})"
    return f"{value + 0:.7g}" if isinstance(value, float) else str(value)


def _is_same(wanted, found):
    if isinstance(wanted, tuple) and isinstance(found, tuple):
        return len(wanted) == len(found) and all(map(_is_same, wanted, found))
    if isinstance(wanted, float) and isinstance(found, float):
        are_nan = math.isnan(wanted) and math.isnan(found)
        return are_nan or math.isclose(wanted, found, rel_tol=1e-9, abs_tol=1e-9)
    return wanted == found
