"""Runs on a schedule: publishing, comparing, pruning, and results in the user's own program."""

import csv
import gzip
import io
import json
from pathlib import Path

import duckdb
import pandas as pd
import pytest

import robustsql
from robustsql import RobustSQLError, Run
from tests.workspace.helpers import BASKETS, change, fetch, mine, statuses, work
from tests.workspace.polling import assert_readers_see_whole_results

SHOP = "shop.duckdb"
NO_RULES = {"min_count": 4}


def test_a_reader_sees_whole_results_through_publishes_and_a_kill():
    assert_readers_see_whole_results(SHOP, lambda statement: change(statement, SHOP))


def test_only_a_published_table_is_replaced(cli):
    change("create table Mine as select 7; create view seen as select 8; create schema s", SHOP)
    mine()
    for name in ("mine", "seen"):
        assert "did not publish" in cli("export", "--out", SHOP, "--as", name, "--replace").stderr
    assert "no schema 'gone'" in cli("export", "--out", SHOP, "--as", "gone.t").stderr
    assert "--as" in cli("export", "--out", SHOP, "--replace").stderr
    assert "a .duckdb file" in cli("export", "--out", "new.csv", "--as", "t").stderr
    assert fetch("from mine, seen", SHOP) == [(7, 8)]
    for _ in range(2):
        assert cli("export", "--out", SHOP, "--as", """s.it's "x" """).exit_code == 0
    assert fetch("""from s."it's ""x"" " order by all""", SHOP) == fetch(
        "from mine_1.rules order by all"
    )


def test_a_published_table_may_gain_columns_and_keeps_what_the_user_put_on_it():
    robustsql.export(work(), out=SHOP, as_="t")
    change("create view v as select answer from t; create index by_answer on t (answer)", SHOP)
    robustsql.export(work(query="select 2 as answer"), out=SHOP, as_="t")
    robustsql.export(work(query="select 'x' as more, 3 as answer"), out=SHOP, as_="t")
    for query, cause in (("select 4 as answer", "lacks it"), ("select 'x' answer", "as VARCHAR")):
        with pytest.raises(RobustSQLError, match=cause):
            robustsql.export(work(query=query), out=SHOP, as_="t")
    assert fetch("select v.answer, more, index_name from v, t, duckdb_indexes()", SHOP) == [
        (3, "x", "by_answer")
    ]


def test_the_workspace_may_be_the_destination():
    run = work()
    for _ in range(2):
        robustsql.export(run, out=run.db, as_="served")
    assert fetch("from served") == [(1,)]
    with pytest.raises(RobustSQLError, match="is robustsql's"):
        robustsql.export(run, out=run.db, as_="work_1.served")


@pytest.mark.parametrize("out", ["a.csv", "a.csv.gz", "a.json", "a.parquet", "a.pmml", SHOP])
def test_an_empty_result_replaces_an_export_with_rows_only_on_request(out):
    full, empty = mine(), mine(**NO_RULES)
    how = {"out": out, "replace": True, "as_": "rules" if out == SHOP else None}
    for run in (empty, empty, full):
        robustsql.export(run, **how)
    before = Path(out).read_bytes()
    with pytest.raises(RobustSQLError, match="`allow_empty=True`"):
        robustsql.export(empty, **how)
    assert Path(out).read_bytes() == before
    robustsql.export(empty, allow_empty=True, **how)
    robustsql.export(empty, **how)


def test_an_empty_result_replaces_a_run_with_rows_only_on_request():
    old = mine(run="nightly")
    with pytest.raises(RobustSQLError, match="`allow_empty=True`"):
        mine(run="nightly", replace=True, **NO_RULES)
    assert statuses() == {"nightly": "finished"}
    assert len(old.table("rules")) == 3
    mine(run="nightly", replace=True, allow_empty=True, **NO_RULES)
    assert mine(run="nightly", replace=True, **NO_RULES).table("rules").empty


def test_a_run_that_was_replaced_says_so():
    old = mine(run="nightly")
    mine(run="nightly", replace=True)
    for use in (
        lambda: old.table("rules"),
        lambda: old.sql("from rules"),
        lambda: old.options,
        lambda: robustsql.export(old, out="a.csv"),
        lambda: robustsql.report(old),
    ):
        with pytest.raises(RobustSQLError, match="was replaced"):
            use()
    assert "was replaced" in old._repr_html_()


@pytest.mark.parametrize("database", [":memory:", SHOP])
def test_the_workspace_may_be_an_open_connection(database):
    Path("b.csv").write_text(BASKETS)
    with duckdb.connect(database) as connection:
        connection.execute("create table lines as from 'b.csv'")
        before = connection.sql("show databases").fetchall()
        for source in (connection, "b.csv", *[SHOP] * (database == SHOP)):
            run = robustsql.mine(source, db=connection, min_count=2, run="r", replace=True)
        assert connection.sql("select count(*) from r.rules").fetchall() == [(2,)]
        assert len(run.sql("from rules, latest.rules")) == 4
        assert Run.open(db=connection) == run
        assert robustsql.report(db=connection).exists()
        robustsql.export(run, out=SHOP, as_="served")
        with pytest.raises(RobustSQLError, match="no column 'absent'"):
            robustsql.mine("b.csv", db=connection, item_col="absent")
        assert connection.sql("show databases").fetchall() == before
        connection.execute("set global preserve_insertion_order = false")
        with pytest.raises(RobustSQLError, match="preserve_insertion_order"):
            run.table("rules")
    assert fetch("select count(*) from served", SHOP) == [(2,)]
    assert not Path("robustsql.duckdb").exists()


def test_a_read_only_connection_serves_a_run():
    mine()
    with duckdb.connect("robustsql.duckdb", read_only=True) as connection:
        assert len(Run.open(db=connection).sql("from latest.rules")) == 3
        with pytest.raises(RobustSQLError, match="read-only"):
            mine(db=connection)


def test_rules_are_compared_by_their_sides(cli):
    old = mine()
    Path("more.csv").write_text(BASKETS + "5,milk\n5,bun\n6,tea\n")
    new = robustsql.mine("more.csv", min_count=1, min_confidence=0.5)
    before, after = (
        {(r.antecedent, r.consequent): r.confidence for r in run.table("rules").itertuples()}
        for run in (old, new)
    )
    shared = before.keys() & after.keys()
    compared = old.compare(new)
    found = {(r.antecedent, r.consequent): r for r in compared.itertuples()}
    assert {key: row.status for key, row in found.items()} == {
        **dict.fromkeys(before, "gone"),
        **dict.fromkeys(after, "new"),
        **dict.fromkeys(shared, "shared"),
    }
    changes = {key: after[key] - before[key] for key in shared}
    assert {key: found[key].confidence_change for key in shared} == changes
    assert abs(compared["confidence_change"][0]) == max(map(abs, changes.values()))
    printed = cli("runs", old.name, new.name, "--format", "csv").stdout
    facts = {fact: cells for fact, *cells in csv.reader(io.StringIO(printed))}
    assert facts["rules: shared"] == ["3", "3"]
    assert (facts["rules: gone"], facts["rules: new"]) == (["0", ""], ["", "1"])
    assert facts["confidence of tea => milk"] == ["1.0000", "0.6667"]
    backwards = cli("runs", new.name, old.name, "--table", "rules", "--format", "json").stdout
    assert [row["status"] for row in json.loads(backwards)] == ["shared"] * 3 + ["gone"]
    assert len(old.table("rules").merge(new.table("rules"), on=["antecedent", "consequent"])) == 3


def test_ids_of_another_type_and_order_still_match():
    frame = pd.DataFrame({"basket_id": 1, "item_id": [9, 10, 11]})
    runs = [robustsql.mine(each, min_count=1) for each in (frame, frame.astype(str))]
    assert set(runs[0].compare(runs[1])["status"]) == {"shared"}


def test_results_come_as_arrow_and_polars():
    run = mine()
    expected = json.loads(robustsql.export(run, table="itemsets", out="a.json").read_text())
    assert run.table("itemsets", "arrow").to_pylist() == expected
    assert run.table("itemsets", "polars").to_dicts() == expected
    assert run.sql("select 1 as one", format="polars").to_dicts() == [{"one": 1}]
    with pytest.raises(RobustSQLError, match="Did you mean 'polars'"):
        run.table("rules", "polar")


def test_names_are_written_beside_the_ids():
    Path("names.csv").write_text("item_id,name\nmilk,Dairy & co\ntea,Dairy & co\n")
    run = mine(names="names.csv", min_count=2)
    written = robustsql.export(run, out="a.json.gz", with_names=True).read_bytes()
    pairs = {
        (*r["antecedent"], *r["antecedent_names"]) for r in json.loads(gzip.decompress(written))
    }
    assert pairs == {("milk", "Dairy & co"), ("tea", "Dairy & co")}
    model = robustsql.export(run, out="a.pmml", with_names=True).read_text()
    assert 'value="tea" mappedValue="Dairy &#38; co"' in model


def test_nightly_runs_are_small_and_can_be_pruned(cli):
    work()
    for _ in range(6):
        mine()
    size = Path("robustsql.duckdb").stat().st_size
    assert size < 7 * 600_000
    assert cli("drop", "--keep", 2).exit_code == 0
    assert list(statuses()) == ["work_1", "mine_5", "mine_6"]
    assert Path("robustsql.duckdb").stat().st_size < size * 0.6
    assert mine().name == "mine_7"
