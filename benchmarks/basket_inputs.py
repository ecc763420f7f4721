"""The basket inputs of the benchmarks, each as a table `lines` in a DuckDB file."""

from functools import cache

import duckdb

from benchmarks.harness import data_folder, generated_file
from tests.scratch import fresh_path

ONE_BASKET_A_LINE = """
    with file as (select replace(content, chr(13), '') as text from read_text($path)),
    lines as (select trim(unnest(string_split(text, chr(10)))) as line from file),
    numbered as (select cast(row_number() over () as integer) as basket_id, line from lines)
    select basket_id, unnest(string_split(line, $separator)) as item from numbered
    where line != ''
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
def shuffled_fimi(name):
    """Text ids, in no order."""
    query = f"""
        select 'B' || basket_id as basket_id, item as item_id from ({ONE_BASKET_A_LINE})
        order by hash(basket_id, item)
    """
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
    return _stored("from read_parquet($path)", path=str(generated_file("baskets", **options)))
