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
def from_columns(name, basket, item):
    """A file's rows as lines, with the repeats that it has."""
    return _stored(
        f"""
        select "{basket}" as basket_id, "{item}" as item_id
        from read_csv($path, all_varchar = true) where "{basket}" is not null
        """,
        path=str(data_folder() / name),
    )


@cache
def generated(**options):
    return _stored("from read_parquet($path)", path=str(generated_file("baskets", **options)))


@cache
def repeated(path, lines=10_000_000, is_shuffled=False, has_text_ids=False):
    """Real baskets, copied up to this many lines, with a fifth of each copy's lines dropped."""
    large = fresh_path()
    basket = "'B' || basket_id" if has_text_ids else "basket_id"
    item = "'I' || item_id" if has_text_ids else "item_id"
    with duckdb.connect(large) as connection:
        connection.execute(f"attach '{path}' as real (read_only)")
        ((real_lines,),) = connection.execute("select count(*) from real.lines").fetchall()
        connection.execute(
            f"""
            create table lines as
            with numbered as (
                select
                    dense_rank() over (order by basket_id) as basket,
                    cast(dense_rank() over (order by item_id) as integer) as item_id
                from real.lines
            ),
            copies as (
                select cast(copy * (select max(basket) from numbered) + basket as integer)
                    as basket_id, item_id
                from numbered cross join range({round(lines / 0.8 / real_lines)}) as copies (copy)
                where md5_number_lower(basket_id || ' ' || item_id) % 5 != 0
            )
            select {basket} as basket_id, {item} as item_id from copies
            order by {"" if is_shuffled else "copies.basket_id, "} hash(basket_id, item_id)
            """
        )
    return large
