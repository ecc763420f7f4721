"""Sources, destinations and addresses, and looking at a run afterwards."""

import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import duckdb
import pyarrow as pa
import pytest

import robustsql
from robustsql import RobustSQLError
from robustsql.engine.folders import Folder
from robustsql.engine.spark import cluster
from robustsql.workspace.folder_runs import CATALOG_TABLES
from tests.engine.spark.comparing import assert_same_runs
from tests.mining import oracle as baskets

pytestmark = pytest.mark.usefixtures("compiling")

SHORT = "xy*3, xz, z"
ODD_ITEMS = ["it's", "a\\", "\\'; drop table x; --", "${java:user.home}", "a\n  b", "é😀", "%s :x"]


@pytest.fixture(scope="module")
def shop(spark):
    lines = pa.Table.from_pandas(baskets.frame(baskets.parse(SHORT)))
    names = pa.table({"item_id": ["x", "y", "z"], "name": ["ale", "bread", "cheese"]})
    spark.sql("create schema shop")
    spark.createDataFrame(lines).write.saveAsTable("shop.lines")
    spark.createDataFrame(names).write.saveAsTable("shop.products")
    return "shop"


@pytest.fixture
def lines():
    baskets.frame(baskets.parse(SHORT)).to_parquet("lines.parquet")
    return "lines.parquet"


def in_a_new_process(*words):
    environment = {**os.environ, "PYTHONPATH": str(Path(robustsql.__file__).parent.parent)}
    command = [sys.executable, "-m", "robustsql", *map(str, words)]
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=240)


def test_a_run_in_a_schema_is_listed_there_and_replaced_only_when_asked(spark, shop):
    spark.sql("create schema results")
    options = {"engine": "spark", "spark": spark, "schema": "results", "run": "weekly"}

    robustsql.mine(shop, table="lines", names="products", min_count=2, **options)
    listed = spark.table("results.weekly__rules").collect()
    with pytest.raises(RobustSQLError, match=r"results\.weekly__\w+ exists.*`replace=True`"):
        robustsql.mine("shop.lines", min_count=2, db="other.duckdb", **options)
    query = "select * from lines where item_id != 'y';"
    run = robustsql.mine(shop, query=query, min_count=2, rules=False, replace=True, **options)

    assert {(*row.antecedent, *row.consequent, row["count"]) for row in listed} == {
        ("x", "y", 3),
        ("y", "x", 3),
    }
    assert baskets.found_itemsets(run) == {("x",): 4, ("z",): 2}
    tables = {table.name for table in spark.catalog.listTables("results")}
    assert tables == {f"weekly__{name}" for name in (*run.tables(), *CATALOG_TABLES)}
    assert spark.table("results.weekly__robustsql_run").first().status == "finished"


def test_through_spark_connect_a_run_is_inspected_as_usual(spark, connect_port, lines, cli):
    address = f"sc://127.0.0.1:{connect_port}/;user_id=me;x-api-key=hunter2"
    words = ["--engine", "spark", "--spark", address, "--location", "a lake/year=2027"]

    done = in_a_new_process("mine", lines, "--min-count", 2, "--where", "basket_id > 1", *words)

    assert done.returncode == 0, done.stderr
    run = robustsql.Run.open()
    assert baskets.found_rules(run) == baskets.true_rules(baskets.parse(SHORT)[1:], 2, 0.25)
    assert "Warning" not in done.stderr
    assert "hunter2" not in done.stderr + str(run.options)
    assert {each.name for each in Path(run.summary.folder).iterdir()} == {
        *run.tables(),
        *CATALOG_TABLES,
    }
    assert "COLLECT_LIST" in cli("steps", "--sql", "frequent_itemsets").stdout.upper()
    assert "--sql" in cli("steps", "--script").stderr

    moved = Path(run.summary.folder).rename("moved")
    assert "attach the folder" in cli("sql", "from latest.rules").stderr.replace("\n", " ")
    assert run.summary.folder in cli("drop", "mine_1").stderr.replace("\n", " ")
    cli("attach", moved, "--db", "new.duckdb", "--run", "theirs")
    count = cli("sql", "select count(*) as n from latest.rules", "--db", "new.duckdb")
    assert count.stdout.split()[-1] == "2"
    assert run.summary.finding in robustsql.report("theirs", db="new.duckdb").read_text("utf-8")
    assert "Choose another --run" in (
        cli("attach", moved, "--db", "new.duckdb", "--run", "theirs").stderr
    )


def test_a_master_url_starts_a_session_of_its_own(spark, lines):
    words = ["--engine", "spark", "--spark", "local[1]", "--location", "lake"]

    done = in_a_new_process("mine", lines, "--min-count", 4, "--no-rules", *words)

    assert done.returncode == 0, done.stderr
    assert baskets.found_itemsets(robustsql.Run.open()) == {("x",): 4}


def test_text_stays_text_and_the_session_is_left_as_it_was(spark, on_spark):
    table = pa.table({"o`dd.id": [1, 2], 'it"ems': [ODD_ITEMS, ODD_ITEMS[:-1]]})
    frame = spark.createDataFrame(table)
    options = {"basket_col": "o`dd.id", "ignore": ODD_ITEMS[2:5], "min_count": 2, "rules": False}
    spark.conf.set("spark.sql.ansi.enabled", "false")
    views = spark.catalog.listTables()

    run = robustsql.mine(frame, **options, **on_spark)

    assert spark.conf.get("spark.sql.ansi.enabled") == "false"
    spark.conf.unset("spark.sql.ansi.enabled")
    assert spark.catalog.listTables() == views
    assert_same_runs(robustsql.mine(table, **options), run)


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        ("nowhere", {}, "no table or schema 'nowhere'"),
        ("shop", {"table": "line"}, "Did you mean 'lines'"),
        ("shop", {"query": "insert into lines select * from lines"}, "Spark: .*SYNTAX"),
        ("shop.lines", {"where": "price > 1"}, "`price` cannot be resolved"),
        ("shop.lines", {"in_consequent": "xx"}, "no item 'xx'. Did you mean 'x'"),
        ("shop.lines", {"layout": "wide"}, "Unpivot"),
        ("shop.lines", {"schema": "nowhere"}, "no schema 'nowhere'"),
        ("shop.lines", {"spark": "local[1]"}, "session already"),
    ],
)
def test_a_refusal_leaves_nothing(spark, shop, on_spark, source, options, message):
    with pytest.raises(RobustSQLError, match=message):
        robustsql.mine(source, **on_spark | options)

    assert [each for each in Path().rglob("*") if each != Path("lake")] == []
    assert spark.table("shop.lines").count() == 9


def test_a_session_that_another_thread_made_is_used_and_left_running(spark):
    with ThreadPoolExecutor() as elsewhere, pytest.raises(RobustSQLError, match="no table"):
        elsewhere.submit(robustsql.mine, "nowhere", engine="spark", location="lake").result()

    assert spark.range(3).count() == 3


def test_only_mine_takes_baskets_with_no_id(spark, on_spark):
    frame = spark.createDataFrame(pa.table({"items": [["x", "y"], ["x"], ["x", "y"]]}))

    run = robustsql.mine(frame, min_count=3, rules=False, **on_spark)

    assert baskets.found_itemsets(run) == {("x",): 3}
    with pytest.raises(RobustSQLError, match="Give `basket_col`"):
        robustsql.hide(frame, hide="y", min_count=2, min_confidence=0.5, **on_spark)


def test_the_output_of_hide_keeps_partitions_and_odd_names(on_spark):
    rows = baskets.frame(baskets.parse(SHORT)).set_axis(["Order ID", "Item Name"], axis=1)
    rows["store"] = rows["Order ID"].map(lambda order: "01" if order % 2 else "1")
    rows.to_parquet("lines", partition_cols=["store"])
    options = {"hide": "y", "min_count": 3, "min_confidence": 0.5, "method": "dcds"}
    options |= {"keep_col": "store", "after": "none"}

    robustsql.hide("lines/*/*.parquet", out="wanted.parquet", **options)
    robustsql.hide("lines/*/*.parquet", out="found", **options, **on_spark)

    wanted, found = map(duckdb.read_parquet, ("wanted.parquet", "found/*.parquet"))
    assert found.columns == ["Order ID", "Item Name", "store"]
    assert sorted(found.fetchall()) == sorted(wanted.fetchall())
    assert len(found) == len(rows) - 1


def test_a_port_where_nothing_listens_is_named(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        with pytest.raises(RobustSQLError, match="No Spark Connect server answers"):
            cluster._check_listening(f"sc://127.0.0.1:{unheard.getsockname()[1]}")


def test_a_bad_rating_is_named(spark, on_spark):
    rows = pa.table({"user": [1, 2], "item": [1, 1], "rating": ["4", "good"]})

    with pytest.raises(
        RobustSQLError, match=r'"good" in the column rating is not .*`not_rated`\.$'
    ):
        robustsql.detect(spark.createDataFrame(rows), **on_spark)


def test_a_location_that_this_machine_sees_only_in_part_is_refused(on_spark, lines, monkeypatch):
    monkeypatch.setattr(Folder, "files", property(lambda folder: f"{folder}/part-00001*.parquet"))

    with pytest.raises(RobustSQLError, match="shares with every executor"):
        robustsql.mine(lines, **on_spark)
