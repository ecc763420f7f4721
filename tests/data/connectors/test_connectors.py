"""PostgreSQL, SQLite and HTTP, through DuckDB's own connectors."""

import sqlite3
import threading
import traceback
from contextlib import closing
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote
from uuid import UUID

import duckdb
import pytest

import robustsql
from robustsql import RobustSQLError
from tests.data.connectors.conftest import PASSWORD
from tests.data.loading import baskets, file, ratings

LINES = """
    create table lines (order_id integer, sku text);
    insert into lines values (1, 'a'), (1, 'b'), (2, 'a');
"""
SOLD = {1: {"a", "b"}, 2: {"a"}}


@pytest.fixture(scope="module")
def shop(postgres):
    postgres.run(f"""
        {LINES}
        create schema reviews;
        create view reviews."All Stars" as select
            '{UUID(int=5)}'::uuid as user_id, sku, 4.5::numeric as stars, now() as rated_at
        from lines where order_id = 1;
        create table products as select 'a'::text as sku, 'Apple'::text as name;
        create function wipe() returns integer language sql as 'delete from lines returning 1';
    """)
    return postgres


def everything_recorded():
    with duckdb.connect("robustsql.duckdb", read_only=True) as workspace:
        tables = ("_robustsql.runs", "_robustsql.steps")
        return str([workspace.sql(f"from {table}").fetchall() for table in tables])


def test_postgres_tables_views_and_queries(shop):
    loaded = baskets(shop.url(), table="lines", names="products")
    assert loaded.content == SOLD
    assert ("a", "Apple", None) in loaded.tables["item_names"]
    assert baskets(shop.url(), table="lines", where="order_id = 2").content == {2: {"a"}}
    assert baskets(shop.url(), query="select * from lines where sku = 'b'").content == {1: {"b"}}
    rated = ratings(shop.url(), table="reviews.All Stars")
    assert rated.content == {(UUID(int=5), "a"): 4.5, (UUID(int=5), "b"): 4.5}
    with pytest.raises(RobustSQLError, match=r"--table: lines, products, reviews\.All Stars"):
        baskets(shop.url())


@pytest.mark.parametrize(
    "query",
    [
        "delete from lines",
        "select * from postgres_query('source', 'select wipe()')",
        "select * from postgres_query('source', 'select wipe()', use_transaction = false)",
        "select * from postgres_execute('source', 'delete from lines')",
        "select * from postgres_execute('source', 'delete from lines', use_transaction = false)",
        "select * from postgres_execute('source', 'commit; delete from lines')",
    ],
)
def test_a_query_cannot_write_to_postgres(shop, query):
    with pytest.raises(RobustSQLError):
        baskets(shop.url(), query=query)
    with pytest.raises(RobustSQLError):
        baskets(shop.url(), table="lines", where=f"exists ({query})")
    assert shop.run("select count(*) from lines") == "3"


def test_a_password_is_never_recorded_or_shown(shop, cli):
    as_parameter = f"postgres://ann@127.0.0.1:{shop.port}/postgres?password={quote(PASSWORD)}"
    for url in (shop.url(), shop.url(quote(PASSWORD, safe="")), as_parameter):
        done = cli("hide", url, "--table", "lines", "--hide", "b", "--min-count", 1,
                   "--min-confidence", 0.5, "--out", "safe.csv", "--replace")  # fmt: skip
        assert done.exit_code == 0
        assert "s3cr" not in done.output
    wrong = shop.url("s3cr@t%zz")
    with pytest.raises(RobustSQLError, match="authentication failed") as refusal:
        robustsql.mine(wrong)
    assert "s3cr" not in "".join(traceback.format_exception(refusal.value)) + refusal.value.sql
    assert "ann:***@127.0.0.1" in everything_recorded()
    assert "s3cr" not in everything_recorded()


@pytest.mark.parametrize("source", ["shop.db", "sqlite:///shop.db"])
def test_sqlite(source):
    with closing(sqlite3.connect("shop.db")) as connection:
        connection.executescript(LINES)
    before = Path("shop.db").read_bytes()
    assert baskets(source).content == SOLD
    assert baskets(source, query="select * from lines where sku = 'b'").content == {1: {"b"}}
    assert Path("shop.db").read_bytes() == before


@pytest.fixture
def site(tmp_path):
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_urls(site):
    file("order;item\n1;é\n", encoding="cp1252")
    duckdb.sql("copy (select '1' as order_id, 'é' as item) to 'data.parquet'")
    for name in ("data.csv", "data.parquet"):
        assert baskets(f"{site}/{name}").content == {"1": {"é"}}
        robustsql.mine(f"{site}/{name}?token=s3cret", min_count=1)
    missing = f"{site}/missing.csv?token=s3cret"
    with pytest.raises(RobustSQLError, match="missing"):
        robustsql.mine(missing)
    assert "s3cret" not in everything_recorded()
