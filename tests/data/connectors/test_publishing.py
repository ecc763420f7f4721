"""Results go back into PostgreSQL."""

import os
import shlex
import subprocess
import sys
import threading
import traceback
from urllib.parse import quote

import duckdb
import pytest

import robustsql
from robustsql import RobustSQLError
from tests.data.connectors.conftest import PASSWORD
from tests.workspace.helpers import ROOT, change, mine, statuses, work
from tests.workspace.polling import assert_readers_see_whole_results


@pytest.fixture
def shop(postgres):
    """The server, with a public schema that is empty before and after."""
    postgres.run("alter schema public rename to set_aside; create schema public")
    yield postgres
    postgres.run("drop schema public cascade; alter schema set_aside rename to public")


def test_a_reader_sees_whole_results_through_publishes_and_a_kill(shop):
    assert_readers_see_whole_results(shop.url(), shop.run)


def test_values_arrive_exactly_and_views_and_grants_stay(shop):
    wide = 2**100 + 1
    query = f"""
        select {wide}::hugeint as id, [{wide}::hugeint] as ids, ['é''"', 'b,c'] as items,
            {2**64 - 1}::ubigint as large, 1::tinyint as tiny, 'infinity'::double as conviction,
            'x'::enum('x') as kind, {{'day': 1}} as basket, 1.5 as price, 2::float as "It's",
            uuid '00000000-0000-0000-0000-000000000005' as user_id
    """
    how = {"out": shop.url(), "as_": "Served"}
    shown = robustsql.export(work(query=query), **how)
    assert shown == shop.url("***")
    shop.run("""create view v as table "Served"; grant select on "Served" to public""")
    robustsql.export(work(query=f"{query}, 7 as more"), **how)
    assert shop.run("select id, ids[1], items[1], large, conviction, kind, basket from v") == (
        f"{wide}|{wide}|é'\"|{2**64 - 1}|Infinity|x|{{'day': 1}}"
    )
    granted = "has_table_privilege('public', '\"Served\"', 'select')"
    assert shop.run(f'select more, {granted} from "Served"') == "7|t"


def test_refusals_leave_the_database_as_it_was(shop):
    shop.run("create table lines as select 7; create view seen as select 8")
    run = mine()
    for name in ("lines", "LINES", "seen"):
        with pytest.raises(RobustSQLError, match="did not publish"):
            robustsql.export(run, out=shop.url(), as_=name, replace=True)
    robustsql.export(run, out=shop.url(), as_="rules")
    with pytest.raises(RobustSQLError, match="allow_empty"):
        robustsql.export(mine(min_count=4), out=shop.url(), as_="rules")
    shop.run("alter table rules add check (count < 3)")
    with pytest.raises(RobustSQLError, match="check constraint"):
        robustsql.export(work(query="from mine_1.rules select * replace (3 * count as count)"),
                         out=shop.url(), as_="rules")  # fmt: skip
    assert shop.run("select count(*) from lines, seen, rules") == "3"
    wrong = shop.url() + "?async_fallback=true&password=s3cr@t%zz"
    with pytest.raises(RobustSQLError, match="authentication failed") as refusal:
        robustsql.export(run, out=wrong, as_="rules")
    assert "s3cr" not in "".join(traceback.format_exception(refusal.value))


def test_a_locked_destination_is_waited_for(shop, caplog):
    how = {"out": shop.url(), "as_": "served"}
    robustsql.export(work(), **how)
    run = work(query="select 2 as answer")
    with shop.client() as holder:
        print("begin; insert into served values (9) returning pg_backend_pid();",
              file=holder.stdin, flush=True)  # fmt: skip
        pid = holder.stdout.readline().strip()
        with pytest.raises(RobustSQLError, match=rf"locked by psql of ann \(PID {pid}\)"):
            robustsql.export(run, wait=0, **how)
        threading.Timer(3, holder.communicate, ["commit;"]).start()
        robustsql.export(run, **how)
    assert shop.run("table served") == "2"


def test_the_nightly_example(shop, tmp_path):
    robustsql.generate("baskets", baskets=300, items=30, out="lines.csv", db="generated.duckdb")
    url = shop.url(quote(PASSWORD, safe=""))
    program = tmp_path / "robustsql"
    program.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m robustsql "$@"\n')
    program.chmod(0o700)
    environment = {
        **os.environ,
        "PYTHONPATH": str(ROOT),
        "PATH": f"{tmp_path}:{os.environ['PATH']}",
    }
    shop.run("create table purchases (customer_id integer, sku text)")
    for night, rows in (("night_1", "basket_id <= 250"), ("night_2", "basket_id > 250")):
        with duckdb.connect() as connection:
            connection.execute(f"attach '{url}' as shop (type postgres)")
            connection.execute(f"insert into shop.purchases from 'lines.csv' where {rows}")
        command = ["bash", ROOT / "examples/nightly.sh", url, night]
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        lists = robustsql.Run.open(night).table("recommendations")
        expected = sorted(f"{r.user_id}|{r.rank}|{r.item_id}" for r in lists.itertuples())
        served = shop.run("select user_id, rank, item_id from recommendations").split("\n")
        assert sorted(served) == expected
    assert "recommendations: shared" in done.stdout
    assert set(statuses()) == {"evaluate_1", "evaluate_2", "night_1", "night_2"}


def test_no_row_of_another_table_is_deleted(shop):
    run, how = work(query="select 1 as id"), {"out": shop.url(), "as_": "served"}
    robustsql.export(run, **how)
    shop.run("create table pinned () inherits (served); insert into pinned values (7)")
    robustsql.export(run, **how)
    shop.run("""
        alter table served add unique (id);
        create table notes (id int references served (id) on delete cascade);
        insert into notes values (1)
    """)
    with pytest.raises(RobustSQLError, match="rows of notes, by its foreign key"):
        robustsql.export(run, **how)
    assert shop.run("select pinned.id, notes.id from pinned, notes") == "7|1"


def test_a_bare_name_goes_to_the_first_schema_of_the_search_path(shop):
    shop.run("create schema tenant")
    url = f"{shop.url()}?options=-csearch_path%3Dtenant"
    robustsql.export(work(query="select 1 as id"), out=url, as_="served")
    assert shop.run("table tenant.served") == "1"
    shop.run("drop schema tenant cascade")


def test_a_unique_index_in_duckdb_does_not_stop_the_next_publish():
    """Here, because it is DuckDB 1.5.5 that would keep the deleted keys."""
    run, how = work(query="select 1 as id"), {"out": "site.duckdb", "as_": "served"}
    robustsql.export(run, **how)
    change("create unique index by_id on served (id)", "site.duckdb")
    robustsql.export(run, **how)
    with duckdb.connect("site.duckdb") as site:
        assert site.sql("from served").fetchall() == [(1,)]
