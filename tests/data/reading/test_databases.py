"""DuckDB files, connections and frames: read as they are, and never changed."""

import json
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path
from uuid import UUID

import duckdb
import pandas as pd
import pyarrow as pa
import pytest

import robustsql
from robustsql import RobustSQLError
from robustsql.engine import urls
from tests.data.loading import Options, bag, baskets, file, ratings
from tests.mining.oracle import found_itemsets, true_itemsets

LINES = "select * from (values (1, 'a'), (1, 'b'), (2, 'a')) as t (order_id, sku)"
SOLD = {1: {"a", "b"}, 2: {"a"}}
ODD = """a"b'; drop table lines; {{ 7 }} [red]"""


@pytest.fixture
def shop():
    with duckdb.connect("shop.duckdb") as connection:
        connection.execute(f"create table lines as {LINES}; create sequence tickets")
    return Path("shop.duckdb")


def change(path, statements):
    with duckdb.connect(path) as connection:
        connection.execute(statements)


def test_one_table_needs_no_option_and_stays_the_same(shop):
    before = shop.read_bytes()
    assert baskets(shop).content == SOLD
    assert baskets(shop, query="from lines where sku = 'b';").content == {1: {"b"}}
    assert baskets(shop, where="order_id = 2").content == {2: {"a"}}
    assert shop.read_bytes() == before


def test_schemas_views_and_odd_names(shop):
    odd = '"' + ODD.replace('"', '""') + '"'
    change(shop, f"create schema s; create view s.{odd} as select sku {odd}, 5 as n from lines")
    for table in (ODD, f"s.{ODD}"):
        assert baskets(shop, table=table, basket_col="N", item_col=ODD).content == {5: {"a", "b"}}
    assert baskets(shop, table="MAIN.Lines").content == SOLD
    with pytest.raises(
        RobustSQLError, match=r"several tables\. Choose one with --table: lines, s\."
    ):
        baskets(shop)
    with pytest.raises(RobustSQLError, match=r"no table 'line'. Did you mean 'lines'"):
        baskets(shop, table="line")


def test_a_missing_file_names_its_neighbours(shop):
    with pytest.raises(RobustSQLError, match=r"no file 'shp.duckdb'. Did you mean 'shop.duckdb'"):
        baskets("shp.duckdb")


def test_names_from_a_table(shop):
    change(shop, "create table products as select 'a' as sku, 'Apple' as name, 'fruit' as category")
    loaded = baskets(shop, table="lines", names="products")
    assert loaded.tables["item_names"] == [("a", "Apple", "fruit"), ("b", "b", None)]


def test_the_workspace_may_be_the_source(shop):
    for _ in range(2):
        run = robustsql.mine(shop, db=shop, min_count=2)
        assert found_itemsets(run) == {("a",): 2}
    with duckdb.connect(shop) as connection:
        assert connection.sql("from lines").fetchall() == duckdb.sql(LINES).fetchall()


@pytest.mark.parametrize(
    "given",
    [
        {"query": "delete from lines"},
        {"query": "select 1; delete from lines"},
        {"query": "select nextval('tickets') as order_id, sku from lines"},
        {"where": "nextval('tickets') > 0"},
    ],
)
def test_user_sql_cannot_write_even_to_the_workspace(shop, given):
    with pytest.raises(RobustSQLError, match="never changes your data"):
        robustsql.mine(shop, db=shop, **given)
    with duckdb.connect(shop) as connection:
        if "query" in given:
            with pytest.raises(RobustSQLError, match="never changes your data"):
                baskets(connection, **given)
        assert connection.sql("select count(*) from lines").fetchall() == [(3,)]
        assert connection.sql("select nextval('tickets')").fetchall() == [(1,)]


def test_a_connection_that_holds_the_file(shop):
    with duckdb.connect(shop) as connection:
        assert baskets(connection).content == baskets(shop).content == SOLD
        assert baskets(connection.sql("from lines where sku = 'b'")).content == {1: {"b"}}
        connection.execute("begin; create temp table recent as from lines where order_id = 2")
        assert baskets(connection, query="from recent").content == {2: {"a"}}
        assert baskets(connection, table="recent").content == {2: {"a"}}


def test_a_locked_source_says_what_to_do(shop):
    program = f"import duckdb; held = duckdb.connect('{shop}'); print(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", program], **pipes) as holder:
        holder.stdout.readline()
        with pytest.raises(RobustSQLError, match=f"locked by .*PID {holder.pid}"):
            robustsql.mine(shop, wait=0)
        holder.communicate(b"\n")


def test_ids_keep_their_type():
    relation = duckdb.sql(f"select uuid '{UUID(int=5)}' as order_id, {2**70 + 1}::hugeint as sku")
    assert baskets(relation).content == {UUID(int=5): {2**70 + 1}}


def test_frames():
    frame = duckdb.sql(LINES).df()
    arrow = pa.Table.from_pandas(frame)
    for source in (
        frame.astype({"sku": "category"}),
        frame.set_index("order_id"),
        arrow.to_reader(),
    ):
        assert baskets(source).content == SOLD
    mixed = pd.DataFrame({"order": 1, "item": [1, "x", None, ""]})
    assert baskets(mixed).content == {1: {"1", "x"}}
    matrix = pd.DataFrame({"a": [4, None], "b": [1, 2]}, index=["ann", "bob"])
    assert ratings(matrix, layout="wide").content == {
        ("ann", "a"): 4,
        ("ann", "b"): 1,
        ("bob", "b"): 2,
    }
    padded = pd.DataFrame([["x", "y"], ["y", None]])
    assert baskets(padded, layout="baskets").content == {1: {"x", "y"}, 2: {"y"}}
    with pytest.raises(RobustSQLError, match="A source is a file"):
        baskets(42)


@pytest.mark.parametrize("kind", [set, frozenset, tuple])
def test_a_column_of_python_collections(kind):
    frame = pd.DataFrame({"items": [None, kind("ab"), kind("a")]})
    assert baskets(frame).baskets == bag("ab", "a")
    assert baskets(frame["items"].rename(None)).baskets == bag("ab", "a")
    assert type(frame["items"][1]) is kind


@pytest.mark.parametrize("dtype", [bool, pd.SparseDtype(bool, False)])
def test_a_one_hot_frame_of_numbered_items(dtype):
    frame = pd.DataFrame({7: [True, True], 8: [False, True]}).astype(dtype)
    assert baskets(frame).baskets == bag("7", "78")


@pytest.mark.parametrize(("basket", "item"), [(1, 2), (0, 1)])
def test_a_frame_with_no_names_takes_positions_or_its_own_labels(basket, item):
    frame = pd.DataFrame([["t", "x", 5], ["t", "y", 6]])
    assert baskets(frame, basket_col=basket, item_col=item).content == {"t": {"x", "y"}}


def test_an_empty_list_is_not_a_basket():
    loaded = baskets(pd.DataFrame({"items": [[1, 2, 2], [], None, [2]]}))
    assert (loaded.baskets, loaded.result.count) == (bag([1, 2], [2]), 2)
    assert "2 with no item" in loaded.notes


@pytest.mark.parametrize("seed", range(3))
def test_format_row_order_and_threads_never_change_the_answer(seed):
    draw = random.Random(seed)
    items = ["007", "7", "NA", "a,b", 'say "x"', "é", "1E5"]
    truth = [draw.sample(items, draw.randint(1, 5)) for _ in range(40)]
    lines = [(f"b{at}", item) for at, basket in enumerate(truth) for item in basket]
    lines = draw.sample(lines + lines[:5], len(lines) + 5)
    frame = pd.DataFrame(lines, columns=["order_id", "item"])
    frame.to_csv("long.csv", index=False)
    frame.to_csv("long.tsv.gz", sep="\t")
    frame.to_parquet("long.parquet")
    frame.to_json("long.json", orient="records")
    frame.to_excel("long.xlsx", index=False)
    pd.DataFrame([dict(enumerate(each)) for each in truth]).to_csv(
        "lines.csv", index=False, header=False
    )
    file("\n".join(json.dumps({"items": basket}) for basket in truth), "lists.jsonl")
    one_hot = pd.DataFrame([{item: item in basket for item in items} for basket in truth])

    for source in (frame, one_hot, *Path().glob("l*")):
        assert baskets(source, threads=draw.randint(1, 2)).baskets == Counter(map(frozenset, truth))
    assert found_itemsets(robustsql.mine("lines.csv", min_count=3)) == true_itemsets(truth, 3)


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("postgresql://ann:s3cret@db/shop", "postgresql://ann:***@db/shop"),
        ("mysql://ann:s3@c/r'e#t?@db:3306/shop", "mysql://ann:***@db:3306/shop"),
        (
            "postgres://db:5432/shop?user=ann&password=s3@",
            "postgres://db:5432/shop?user=ann&password=***",
        ),
        (
            "https://store/a.csv?X-Amz-Signature=s3&v=2",
            "https://store/a.csv?X-Amz-Signature=***&v=2",
        ),
    ],
)
def test_secrets_are_not_recorded(url, shown):
    assert Options(url).recorded()["source"] == shown
    assert "s3" not in repr(Options(url))
    masked = urls.escaped(url)
    for secret, mask in urls.masks(masked).items():
        masked = masked.replace(secret, mask)
    assert masked == shown


@pytest.mark.parametrize("source", ["host=db password=s3cret", "oracle://ann:s3cret@db/shop"])
def test_an_address_that_is_refused_is_not_repeated(source):
    with pytest.raises(RobustSQLError) as refusal:
        baskets(source)
    assert "s3cret" not in str(refusal.value)
