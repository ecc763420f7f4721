"""The basket inputs of the benchmarks, each as a table `lines` in a DuckDB file."""

from functools import cache

import duckdb

import robustsql
from benchmarks.harness import data_folder, fresh_path

ONE_BASKET_A_LINE = """
    select cast(number as integer) as basket_id, unnest(string_split(trim(line), $separator)) as item
    from (
        select row_number() over () as number, line
        from (
            select unnest(string_split(trim(replace(content, chr(13), ''), chr(10)), chr(10))) as line
            from read_text($path)
        )
    )
"""


def _stored(query, **params):
    path = fresh_path()
    with duckdb.connect(path) as connection:
        connection.execute(f"create table lines as {query}", params)
    return path


@cache
def fimi(name):
    query = f"select basket_id, cast(item as integer) as item_id from ({ONE_BASKET_A_LINE})"
    return _stored(query, path=str(data_folder() / f"fimi/{name}.dat"), separator=" ")


@cache
def groceries():
    query = f"select basket_id, trim(item) as item_id from ({ONE_BASKET_A_LINE})"
    return _stored(query, path=str(data_folder() / "groceries/groceries.csv"), separator=",")


@cache
def online_retail():
    return _stored(
        """
        select distinct InvoiceNo as basket_id, StockCode as item_id
        from read_csv($path, all_varchar = true) order by all
        """,
        path=str(data_folder() / "online-retail/online_retail.csv.gz"),
    )


@cache
def generated(**options):
    path = fresh_path(".parquet")
    robustsql.generate("baskets", db=fresh_path(), out=path, **options)
    return _stored("from read_parquet($path)", path=str(path))
