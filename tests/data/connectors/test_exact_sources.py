"""Each kind of source gives what the same rows give in DuckDB."""

import gzip
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import duckdb
import pyarrow as pa
import pytest
from deltalake import DeltaTable, write_deltalake
from pyiceberg.catalog.sql import SqlCatalog

import robustsql
from robustsql import RobustSQLError
from tests.data.loading import baskets, ratings

# As doubles, the three orders of each width would be one.
WIDTHS = {"small": 100, "long": 10**17, "wide": 10**30}
LINES = [(1, "a"), (1, "b"), (2, "a"), (2, "A"), (3, "b")]
STARS = "(1, 10, 5), (1, 11, 2), (2, 10, 3), (2, 11, 4), (3, 10, 1)"


def values(first):
    return ", ".join(f"({first + order}, '{sku}')" for order, sku in LINES)


def in_duckdb(rows, columns="order_id, sku"):
    return duckdb.sql(f"from (values {rows}) as t ({columns})")


def assert_same_baskets(source, table, first):
    for choice in ({}, {"where": "sku = 'a'"}, {"where": f"order_id > {first + 1}"}):
        expected = baskets(in_duckdb(values(first)), **choice).content
        assert baskets(source, table=table, **choice).content == expected
        query = f"from {table} where {choice.get('where', 'true')}"
        assert baskets(source, query=query).content == expected


@pytest.fixture(scope="module")
def shop(mysql):
    mysql.run(f"""
        create database shop; create database other; create database single;
        create table other.secrets (order_id int, sku text);
        create table single.sales (order_id int, sku text, sold date);
        set sql_mode = '';
        insert into single.sales values (1, 'é', '0000-00-00');
        create table shop.stars (user_id int, item_id int, rating tinyint(1));
        insert into shop.stars values {STARS};
        create table other.stars (user_id int, item_id int, rating int);
    """)
    return mysql


@pytest.mark.parametrize("width", WIDTHS)
def test_numeric_ids_of_postgres(postgres, width):
    postgres.run(f"""
        create schema if not exists exact;
        create table exact.{width} (order_id numeric, sku text, price numeric default 1.5);
        insert into exact.{width} values {values(WIDTHS[width])};
    """)
    try:
        assert_same_baskets(postgres.url(), f"exact.{width}", WIDTHS[width])
        ids = robustsql.mine(postgres.url(), table=f"exact.{width}", item_col=1, basket_col=2)
        assert ids.sql("select min(item_id)::text from item_supports").iat[0, 0] == str(
            WIDTHS[width] + 1
        )
    finally:
        postgres.run("drop schema exact cascade")


def test_numbers_that_no_type_holds_come_as_text_or_not_at_all(postgres):
    postgres.run(f"""
        create schema exact;
        create table exact.huge (order_id numeric, sku text);
        insert into exact.huge values {values(10**45)};
        create view exact.lists as select array_agg(order_id) as items from exact.huge;
    """)
    try:
        ids = {str(10**45 + order) for order, _ in LINES}
        assert baskets(postgres.url(), table="exact.huge").content.keys() == ids
        assert baskets(postgres.url(), table="exact.lists").content == {1: ids}
        with pytest.raises(RobustSQLError, match="order_id has numbers too wide"):
            baskets(postgres.url(), query="from postgres_query('source', 'table exact.huge')")
    finally:
        postgres.run("drop schema exact cascade")


@pytest.mark.parametrize("width", WIDTHS)
def test_wide_decimal_ids_of_mysql(shop, width):
    shop.run(f"""
        create table shop.{width}_ids (order_id decimal(50, 0), sku varchar(9));
        insert into shop.{width}_ids values {values(WIDTHS[width])};
    """)
    assert_same_baskets(shop.url(), f"{width}_ids", WIDTHS[width])


def test_tinyint_ratings_of_mysql(shop):
    same = in_duckdb(STARS, "user_id, item_id, rating")
    assert ratings(shop.url(), table="stars").content == ratings(same).content
    liked = {"where": "rating > 2"}
    assert ratings(shop.url(), table="stars", **liked).content == ratings(same, **liked).content


def test_a_mysql_url_means_its_own_database(shop):
    assert baskets(shop.url("single")).content == {1: {"é"}}
    with pytest.raises(RobustSQLError, match="no table 'secrets'"):
        baskets(shop.url(), table="secrets")
    assert baskets(shop.url(), table="single.sales").content == {1: {"é"}}
    with pytest.raises(RobustSQLError, match="names no database"):
        baskets(shop.url(""))


@pytest.mark.parametrize("scheme", ["mariadb", "mysql+pymysql", "mariadb+mariadbconnector"])
def test_urls_of_sqlalchemy(shop, scheme):
    url = shop.url("single?charset=utf8mb4&connect_timeout=10", scheme)
    assert baskets(url).content == {1: {"é"}}


def test_a_demand_for_tls_is_not_dropped_from_a_url(shop):
    assert baskets(shop.url("single?ssl_mode=disabled")).content == {1: {"é"}}
    with pytest.raises(RobustSQLError, match=r"SSL|TLS"):
        baskets(shop.url("single?charset=utf8mb4&ssl_mode=required"))


@pytest.mark.parametrize(
    "query",
    [
        "from mysql_execute('source', 'delete from sales')",
        "from mysql_query('source', 'delete from sales returning order_id, sku')",
    ],
)
def test_a_query_cannot_write_to_mysql(shop, query):
    with pytest.raises(RobustSQLError):
        baskets(shop.url("single"), query=query)
    assert shop.run("select count(*) from single.sales") == "1"


def sqlite(script):
    with closing(sqlite3.connect("shop.db")) as connection:
        connection.executescript(script)
    return "shop.db"


@pytest.mark.parametrize("declared", ["numeric", "decimal(20, 0)", "integer", ""])
def test_wide_ids_of_sqlite(declared):
    source = sqlite(f"""
        create table lines (order_id {declared}, sku);
        insert into lines values {values(WIDTHS["long"])};
    """)
    assert_same_baskets(source, "lines", WIDTHS["long"])


def test_sqlite_is_read_by_its_values():
    rows = "(1, 'é', 3.5), (1, '007', 2), (2, 'é', 4), (2, '7', 1)"
    source = sqlite(f"""
        create table stars (
            id integer primary key autoincrement, user_id integer, item_id, rating integer,
            rated_at datetime default '2024-03-01 10:00:00', photo blob default x'ff00'
        );
        insert into stars (user_id, item_id, rating) values {rows};
    """)
    expected = ratings(in_duckdb(rows, "user_id, item_id, rating")).content
    assert ratings(source).content == expected
    assert (
        ratings(source, where="year(rated_at) = 2024 and photo = '\\xFF\\x00'").content == expected
    )
    sqlite("create view plain as select user_id, item_id, iif(1, rating, 0) as rating from stars")
    assert ratings(source, table="plain").content == expected


def test_a_locked_sqlite_file_is_waited_for(caplog):
    source = sqlite(f"create table lines (order_id, sku); insert into lines values {values(0)}")
    with closing(sqlite3.connect(source, check_same_thread=False)) as writer:
        writer.execute("begin exclusive")
        with pytest.raises(RobustSQLError, match=r"is locked by .*`wait`"):
            robustsql.mine(source, wait=0)
        threading.Timer(1.5, writer.rollback).start()
        robustsql.mine(source)
    assert "Waiting up to 30 s" in caplog.text


def test_a_locked_table_of_postgres_is_waited_for(postgres):
    postgres.run(f"create schema held; create table held.t as values {values(0)}")
    roles = {"table": "held.t", "basket_col": 1, "item_col": 2}
    with postgres.client() as holder:
        print("begin; lock held.t; select pg_backend_pid();", file=holder.stdin, flush=True)
        pid = holder.stdout.readline().strip()
        with pytest.raises(RobustSQLError, match=rf"locked by psql of ann \(PID {pid}\)"):
            robustsql.mine(postgres.url(), wait=0, **roles)
        threading.Timer(1, holder.stdin.close).start()
        robustsql.mine(postgres.url(), **roles)
    postgres.run("drop schema held cascade")


def with_a_deleted_order():
    rows = in_duckdb(values(0) + ", (9, 'secret')")
    return pa.table(rows.project("order_id::bigint as order_id, sku").to_arrow_table())


@pytest.fixture
def delta():
    write_deltalake("delta", with_a_deleted_order())
    DeltaTable("delta").delete("order_id = 9")
    return Path("delta")


def test_delta(delta):
    assert baskets(delta).content == baskets(in_duckdb(values(0))).content
    assert baskets(delta, where="sku = 'A'").content == {2: {"A"}}
    hiding = {"hide": "b", "min_count": 1, "min_confidence": 0.5}
    robustsql.hide(delta, out="safe.csv", **hiding)
    assert "secret" not in Path("safe.csv").read_text()
    with pytest.raises(RobustSQLError, match="part of the input"):
        robustsql.hide(delta, out="delta/safe.parquet", **hiding)
    with pytest.raises(RobustSQLError, match="Delta format"):
        baskets("delta/*.parquet")


def test_iceberg(tmp_path):
    catalog = SqlCatalog("lake", uri="sqlite:///:memory:", warehouse=tmp_path.as_uri())
    catalog.create_namespace("shop")
    rows = with_a_deleted_order()
    table = catalog.create_table("shop.lines", rows.schema)
    table.append(rows)
    table.delete("order_id == 9")
    current = Path(table.metadata_location.removeprefix("file://"))
    folder, expected = current.parents[1], baskets(in_duckdb(values(0))).content
    assert baskets(current).content == expected
    with pytest.raises(RobustSQLError, match=f"metadata_location, such as {current}"):
        baskets(folder)
    with pytest.raises(RobustSQLError, match="Iceberg format"):
        baskets(f"{folder}/data/*.parquet")
    # As Hadoop's catalog keeps a table.
    current.with_name("v3.metadata.json").write_bytes(current.read_bytes())
    current.with_name("version-hint.text").write_text("3")
    assert baskets(folder).content == expected


@pytest.mark.parametrize("scheme", ["s3", "s3a"])
def test_files_in_s3(bucket, scheme):
    rows = in_duckdb(values(0)).project("order_id::text as order_id, sku")
    Path("empty").touch()
    for at, part in enumerate(("order_id < '2'", "order_id >= '2'")):
        rows.filter(part).write_csv("part.csv")
        Path("part.gz").write_bytes(gzip.compress(Path("part.csv").read_bytes()))
        rows.filter(part).write_parquet("part.parquet")
        bucket(f"text/part-{at}.csv.gz", Path("part.gz"))
        bucket(f"typed/part-{at}.parquet", Path("part.parquet"))
    for folder in ("text", "typed"):
        bucket(f"{folder}/_SUCCESS", Path("empty"))
    for pattern in ("text/*", "text/*.csv.gz", "typed/*", "typed/*.parquet"):
        assert baskets(f"{scheme}://lake/{pattern}").content == baskets(rows).content
    assert baskets(f"{scheme}://lake/text/part-0.csv.gz").content == {"1": {"a", "b"}}
    with pytest.raises(RobustSQLError, match="no file at"):
        baskets(f"{scheme}://lake/nothing/*")


def test_delta_in_s3(bucket, delta):
    for file in filter(Path.is_file, delta.rglob("*")):
        bucket(file.as_posix(), file)
    assert baskets("s3://lake/delta").content == baskets(in_duckdb(values(0))).content
    with pytest.raises(RobustSQLError, match="Delta format"):
        baskets("s3://lake/delta/*.parquet")


def test_bare_names_follow_the_search_path_of_postgres(postgres):
    postgres.run("""
        create schema tenant; create schema common;
        create table common.sales as select 1 as order_id, 'common' as sku;
        create table common.returns as table common.sales;
        create table tenant.sales as select 1 as order_id, 'tenant' as sku;
        create table tenant.twin as table tenant.sales;
        create table tenant."Twin" as table common.sales;
    """)
    url = f"{postgres.url()}?options=-csearch_path%3Dtenant,common"
    try:
        for table, sku in (("sales", "tenant"), ("returns", "common"), ("common.sales", "common")):
            expected = baskets(in_duckdb(f"(1, '{sku}')")).content
            assert baskets(url, table=table).content == expected
            assert baskets(url, query=f"from {table}").content == expected
        with pytest.raises(RobustSQLError, match="but for case"):
            baskets(url, query="from twin")
    finally:
        postgres.run("drop schema tenant, common cascade")


def test_nan_in_postgres_is_no_zero_and_rounds_no_other_value(postgres):
    postgres.run(f"""
        create schema odd; create table odd.lines (order_id numeric, sku text, price numeric(4, 1));
        insert into odd.lines values {values(WIDTHS["long"]).replace(")", ", 0)")},
            ('NaN', 'c', 'NaN');
    """)
    try:
        found = baskets(postgres.url(), table="odd.lines", where="price = 0 or price < 1")
        as_text = in_duckdb(values(WIDTHS["long"])).project("order_id::text as order_id, sku")
        assert found.content == baskets(as_text).content
        query = "from odd.lines where coalesce(price, 1) = 0"
        assert baskets(postgres.url(), query=query).content == found.content
    finally:
        postgres.run("drop schema odd cascade")
