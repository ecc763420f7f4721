"""Each expression that sqlglot alone would give another meaning has DuckDB's value on Spark."""

import duckdb
import pytest

from robustsql.engine.spark.translation import translated
from tests.engine.spark.comparing import assert_same_rows

DOUBLES = "[0.5e0, 1.5e0, 2.5e0, -2.5e0, 0.575e0, 0.125e0, 0.325e0, -0.001e0, 0e0, 1e15]"
TEXTS = "['85099F', '1d', '1_000', ' 7 ', '007', '1e3', '-.5', 'inf', 'x', '', '1_', '0x1p3']"


@pytest.mark.parametrize(
    ("values", "expressions"),
    [
        (DOUBLES, "cast(v as bigint), round(v, 2), trunc(v), floor(v), ceil(v), 1 / v, v / v"),
        (DOUBLES, "printf('%.2f and %+.1f', v, v), lgamma(least(abs(v), 500) + 1)"),
        (
            "[1.0, 3.5, -2, null]",
            "printf('%s: %g, %d', 'it', cast(v as double), cast(2 as hugeint))",
        ),
        (TEXTS, "try_cast(v as double), cast(md5_number_lower(v) >> 1 as bigint), length(v)"),
        (
            "[-7, 0, 7, 12]",
            "v // 2, v % 5, v / 2, xor(v, 5) * 3, v | 1 & 2, 1 << abs(v), gcd(v, 8)",
        ),
        ("[1e0, null, cast('nan' as double)]", "isnan(v), greatest(v, 2), concat('a', v is null)"),
        ("[12345678e0, 1.5e0, 1 / 3]", "cast(v as varchar), printf('%g', least(v, 100))"),
        ("['2024-03-10 02:30:00.25', '1969-07-20']", "epoch(cast(v as timestamp))"),
        (
            "['2024-07-01 12:00:00+02']",
            "epoch(try_cast(v as timestamptz)), epoch(date '2024-07-01')",
        ),
        ("['1.7.2024', 'Jul 1, 2024', 'x']", "epoch(try_strptime(v, ['%d.%m.%Y', '%b %d, %Y']))"),
        ("[2.5, -3.5]", "cast(cast(v as decimal(9, 1)) as integer)"),
        ("['2020/01/02', 'x' || chr(160)]", "trim(v), try_cast(v as date)"),
        ("['a', '10', 'b', '9']", "list(v order by try_cast(v as double), v)"),
        ("[9000000000000000001]", "cast(v as hugeint) * 1000 // 7, cast(v as bigint)"),
        ("[9000000000000000001, 9000000000000000003]", "sum(v), sum(distinct v)"),
        ("[[5, 3, 4], [9], []]", "v[1], v[-1], v[len(v)], v[9], v[:2], v[2:], v[:-2], len(v)"),
        ("[[5, 3, 4], [9]]", "list_position(v, 4), list_sort(v), [x * 2 for x in v]"),
        ("[[5, 3, 4], [9]]", "list_filter(v, lambda x, place: place = 1), list_has_all(v, [3, 5])"),
        ("[[5, 3, 4], [9], []]", "unnest(v) + 1, generate_subscripts(v, 1), unnest(range(1, 3))"),
        ("[1, 3, 0]", "range(1, v), generate_series(1, v)"),
        (
            "[3, 1, 2, 10]",
            "list(v order by v % 3 desc, v), list(v) filter (where v > 50), max(v, 2)",
        ),
        (
            "[3, 1, 2, 10]",
            "median(v), mad(v), quantile_disc(v, 0.5), avg(cast(v as decimal(38, 9)) )",
        ),
    ],
)
def test_an_expression(spark, values, expressions):
    select = f"with input as (select unnest({values}) as v) select {expressions} from input"

    found = spark.sql(translated(select, None, "").select).collect()

    assert_same_rows(duckdb.execute(select).fetchall(), found, expressions)
