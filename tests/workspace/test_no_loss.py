"""Nothing of the user's is written over, rounded or dropped."""

import os
import resource
import subprocess
import sys
import tempfile
import threading
from decimal import Decimal
from pathlib import Path
from types import SimpleNamespace

import click
import duckdb
import pyarrow.parquet as pq
import pytest

import robustsql
from robustsql import RobustSQLError, Run
from robustsql.cli import main
from robustsql.data.writing.output import atomic_file
from robustsql.engine.folders import Folder
from robustsql.errors import ResourceError
from robustsql.workspace import catalog
from tests.workspace.helpers import BASKETS, ENVIRONMENT, change, fetch, mine, start, statuses, work

DB = Path("robustsql.duckdb")
HIDING = {"hide": "tea", "min_count": 1, "min_confidence": 0.5}


def python(program):
    """Start a program, and return once it has printed a line."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    process = subprocess.Popen([sys.executable, "-c", program], env=ENVIRONMENT, **pipes)
    assert process.stdout.readline()
    return process


@pytest.mark.parametrize(
    "given",
    [
        {"table": "outer_view"},
        {"table": "by_pattern"},
        {"query": "from lines"},
        {"query": "from b.csv where item_id != '~nobody-at-all/a.b'"},
        {"query": "from read_csv('b' || '.' || 'csv')"},
        {"query": "from file_rows()"},
        {"query": "from day_rows('b')"},
        {"query": "from day_rows(day := 'b')"},
        {"query": "from read_csv(file_of('b'))"},
        {"table": "stored", "where": "item_id in (select item_id from 'b.csv')"},
    ],
)
def test_a_file_behind_a_view_or_a_query_is_not_written_over(given):
    Path("b.csv").write_text(BASKETS)
    change(
        """
        create view lines as from 'b.csv'; create view outer_view as from lines;
        create view by_pattern as from read_csv('b*.csv'); create table stored as from lines;
        create macro file_rows() as table from read_csv('b.csv');
        create macro file_of(stem) as stem || '.' || 'csv';
        create macro day_rows(day) as table from read_csv(file_of(day));
        create view dashboard as select 'rules.csv' as unread;
        """,
        "shop.duckdb",
    )
    with pytest.raises(RobustSQLError, match="part of the input"):
        robustsql.hide("shop.duckdb", out="b.csv", replace=True, **given, **HIDING)
    run = robustsql.mine("shop.duckdb", min_count=1, **given)
    with pytest.raises(RobustSQLError, match="part of the input"):
        robustsql.export(run, out="b.csv", replace=True)
    assert Path("b.csv").read_text() == BASKETS
    for _ in range(2):
        robustsql.export(run, out="rules.csv", replace=True)


def test_a_file_behind_a_connection_or_a_relation_is_not_written_over():
    Path("b.csv").write_text(BASKETS)
    with duckdb.connect() as connection:
        connection.execute("create view lines as from 'b.csv'")
        for source in (connection, connection.read_csv("b.csv"), connection.sql("from lines")):
            with pytest.raises(RobustSQLError, match="part of the input"):
                robustsql.hide(source, out="b.csv", replace=True, **HIDING)
    assert Path("b.csv").read_text() == BASKETS


LOG = "(storage = 'file', storage_path = 'leak')"


@pytest.mark.parametrize(
    "query",
    [
        f"from enable_logging/**/{LOG}",
        f'from system.main."ENABLE_logging" --(\n{LOG}',
        "from query('from enable_' || $$logging" + LOG + "$$)",
        "from enable_profiling(format = 'json', save_location = 'leak')",
        f"pivot (from enable_logging/*(*/{LOG}) on success",
        "from logging_view",
        "from logging_macro()",
        "select nextval/**/('tickets')",
        "from ticket_view",
    ],
)
def test_a_users_sql_cannot_write(cli, query):
    mine()
    change(f"""
        create view logging_view as from enable_logging{LOG};
        create macro logging_macro() as table from logging_view;
        create sequence tickets; create view ticket_view as select nextval('tickets');
    """)
    assert "may only read" in cli("sql", query).stderr
    for given in ({"where": f"exists ({query})"}, {"query": query}):
        with pytest.raises(RobustSQLError, match="may only read"):
            mine(**given)
    assert not list(Path().glob("leak*"))
    assert fetch("select last_value from duckdb_sequences()") == [(None,)]


@pytest.mark.parametrize(
    "query",
    [
        "select 'enable_logging(' as text, random() from range(1), unnest([1])",
        "from read_csv('baskets.csv') limit 1",
        "pivot (from (values (1, 'é')) as t (a, b)) on b using sum(cast(a as decimal(9, 1)))",
        "from one_row(1)",
    ],
)
def test_a_query_that_reads_is_allowed(query):
    run = mine()
    change("create macro one_row(n) as table from range(n); create sequence tickets")
    assert len(run.sql(query.replace("one_row", "main.one_row"))) == 1


@pytest.mark.parametrize(
    ("kind", "first"),
    [("hugeint", 2**70), ("decimal(20, 0)", 10**19), ("hugeint", 2**127 - 9), ("uhugeint", 2**127)],
)
def test_wide_ids_stay_apart(kind, first):
    rows = (
        f"select 1 as basket_id, cast('{first}' as {kind}) + range::{kind} as item_id from range(2)"
    )
    change(f"create table lines as {rows}", "shop.duckdb")
    run = robustsql.mine("shop.duckdb", min_count=1)
    ids = [first, first + 1]
    assert run.table("item_supports")["item_id"].tolist() == ids
    assert sorted(run.table("rules")["antecedent"]) == [(each,) for each in ids]
    assert {each for (each,) in robustsql.to_mlxtend(run)["antecedents"]} == set(ids)
    with_null = run.sql("select item_id from item_supports union all select null order by 1")
    assert with_null["item_id"].tolist() == [*ids, None]
    exported = pq.read_table(robustsql.export(run, out="rules.parquet"))
    for table in (exported, run.table("rules", "arrow")):
        cells = [each for (each,) in table["antecedent"].to_pylist()]
        assert all(isinstance(each, Decimal | str) for each in cells)
        assert sorted(map(int, cells)) == ids


WRITER = """
import duckdb
held = duckdb.connect("safe.duckdb")
held.execute("create table sanitized as select 7 as mine")
print(flush=True)
input()
"""


def test_a_database_is_replaced_without_its_log_and_never_while_in_use():
    Path("b.csv").write_text(BASKETS)
    with python(WRITER) as writer:
        with pytest.raises(RobustSQLError, match=f"locked by .*PID {writer.pid}"):
            robustsql.hide("b.csv", out="safe.duckdb", replace=True, wait=0, **HIDING)
        writer.kill()
    stale_log = Path("safe.duckdb.wal").read_bytes()
    robustsql.hide("b.csv", out="safe.duckdb", replace=True, **HIDING)
    rows = fetch("from sanitized", "safe.duckdb")
    assert ("1", "milk") in rows
    Path("safe.duckdb").unlink()
    Path("safe.duckdb.wal").write_bytes(stale_log)
    robustsql.hide("b.csv", out="safe.duckdb", db="other.duckdb", **HIDING)
    assert fetch("from sanitized", "safe.duckdb") == rows


def limit_files_to(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_output_that_is_cut_short_is_a_failure(unbuffered):
    work()
    with Path("rows.csv").open("wb") as file:
        how = {"stdout": file, "preexec_fn": limit_files_to(1000)}
        words = ("sql", "from range(2000)", "--format", "csv")
        process = start(*words, env={"PYTHONUNBUFFERED": unbuffered}, **how)
        assert process.communicate()[1] == "Error: Cannot write the output: File too large.\n"
    assert process.returncode == 1


@pytest.mark.parametrize(
    ("statement", "name"),
    [
        ("create macro keep.twice(x) as 2 * x", "twice"),
        ("create sequence keep.tickets", "tickets"),
        ("create type keep.mood as enum ('glad')", "mood"),
        ("alter table keep.result add column cell integer default 7", "result.cell"),
    ],
)
def test_what_the_user_added_to_a_run_is_not_dropped_with_it(cli, statement, name):
    work(run="keep")
    work(run="keep", replace=True)
    change(statement)
    with pytest.raises(RobustSQLError, match=f"'{name}', which robustsql did not make"):
        work(run="keep", replace=True)
    assert name in cli("drop", "keep").stderr
    assert statuses() == {"keep": "finished"}


def test_a_column_added_to_a_run_with_no_record_of_its_columns(cli):
    mine(), mine()
    change("""
        update _robustsql.runs set summary = json_merge_patch(summary, '{"made_columns": null}');
        alter table mine_1.rules add column approved boolean
    """)
    assert "'rules.approved'" in cli("drop", "mine_1").stderr
    assert cli("drop", "mine_2").exit_code == 0


def test_drop_works_where_the_file_cannot_grow():
    work()
    work(query="select hash(range) from range(200000)")
    process = start("drop", "work_2", preexec_fn=limit_files_to(DB.stat().st_size // 2))
    assert process.communicate()[1].startswith("Removed work_2.")
    assert statuses() == {"work_1": "finished"}


def test_drop_works_where_not_even_a_deletion_can_be_logged(cli, monkeypatch, tmp_path_factory):
    def fail(*_):
        raise ResourceError("The disk is full.", "", "")

    work()
    work(query="select hash(range) from range(200000)")
    size, elsewhere = DB.stat().st_size, tmp_path_factory.mktemp("elsewhere")
    monkeypatch.setattr(catalog, "drop_runs", fail)
    monkeypatch.setattr(tempfile, "tempdir", str(elsewhere))
    assert cli("drop", "work_2").exit_code == 0
    assert statuses() == {"work_1": "finished"}
    assert Run.open().table("first_again")["cell"].tolist() == [1]
    assert DB.stat().st_size < size / 2
    assert not list(elsewhere.iterdir())
    change("create table own as select 1")
    assert "never rewritten" in cli("drop", "work_1").stderr


def test_a_file_named_by_a_variable_is_not_written_over():
    Path("b.csv").write_text(BASKETS)
    with duckdb.connect() as connection:
        connection.execute("""
            set variable day = 'b'; create view lines as from read_csv(getvariable('day') || '.csv')
        """)
        for source in (connection, connection.view("lines")):
            with pytest.raises(RobustSQLError, match="part of the input"):
                robustsql.hide(source, out="b.csv", replace=True, **HIDING)
    assert Path("b.csv").read_text() == BASKETS


def test_a_bare_name_is_the_table_that_the_connection_would_read():
    with duckdb.connect() as connection:
        connection.execute("""
            create table lines as select 1 as order_id, 'old' as item;
            create schema shop; use shop; create table lines as select 1 as order_id, 'new' as item
        """)
        for table, item in (("lines", "new"), ("main.lines", "old")):
            run = robustsql.mine(connection, table=table, min_count=1)
            assert run.table("itemsets")["items"].tolist() == [(item,)]


DYING_DROP = """
import os, shutil
from pathlib import Path
from robustsql.errors import ResourceError
from robustsql.workspace import catalog, removal
def fail(*_):
    raise ResourceError("The disk is full.", "", "")
def die(_, file):
    file.write(b"half" * 10_000)
    file.flush()
    os._exit(9)
catalog.drop_runs, shutil.copyfileobj = fail, die
removal.remove_runs(Path("robustsql.duckdb"), ["work_2"])
"""


def test_a_kill_while_drop_rewrites_a_full_disk_loses_no_run(tmp_path_factory):
    work()
    work()
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    environment = {**ENVIRONMENT, "TMPDIR": str(elsewhere)}
    assert subprocess.run([sys.executable, "-c", DYING_DROP], env=environment).returncode == 9
    assert Run.open().name == "work_1"
    work()
    assert statuses() == {"work_1": "finished", "work_2": "finished"}
    assert not DB.is_symlink()
    assert [*Path().iterdir(), *elsewhere.glob("robustsql*")] == [DB]


DRAFTER = """
from pathlib import Path
from robustsql.data.writing.output import atomic_file
with atomic_file(Path("a.csv")) as draft:
    draft.write_text("half")
    print(flush=True)
    input()
"""


def test_a_draft_goes_once_its_writer_is_dead():
    def write():
        with atomic_file(Path("b.csv")) as draft, atomic_file(Path("c.csv")):
            draft.write_text("whole")
            with atomic_file(Path("d.csv")):
                assert draft.exists()

    with python(DRAFTER) as writer:
        write()
        assert len(list(Path().glob(".robustsql-*/a.csv"))) == 1
        writer.kill()
    write()
    assert list(Path().iterdir()) == [Path("b.csv")]


def test_windows_leaves_a_pattern_to_robustsql(monkeypatch, capsys):
    for name in ("a.csv", "b.csv"):
        Path(name).write_text(BASKETS)
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**{**vars(os), "name": "nt"}))
    monkeypatch.setattr(sys, "argv", ["robustsql", "mine", "*.csv", "--min-count", "1"])
    with pytest.raises(SystemExit, match="0"):
        main.main()
    assert Run.open().options["source"] == "*.csv"


@pytest.mark.parametrize("marker", ["_delta_log/0.json", "metadata/v1.metadata.json"])
def test_the_files_of_a_lakes_table_are_not_read_as_plain_parquet(marker):
    for name in (marker, "data/day=1/0.parquet"):
        Path("lake", name).parent.mkdir(parents=True)
    Path("lake", marker).write_text("{}")
    duckdb.sql("copy (select 1 as basket_id, 2 as item_id) to 'lake/data/day=1/0.parquet'")
    for source in ("lake/**/*.parquet", "lake/data/day=1/0.parquet"):
        with pytest.raises(RobustSQLError, match="rows that were deleted"):
            robustsql.mine(source)


@pytest.mark.parametrize(
    "url", ["hdfs:///x/y", "hdfs://nn:8020/x", "hdfs://service/x", "dbfs:/x", "s3a://lake/x"]
)
def test_the_url_of_a_folder_keeps_its_slashes(url):
    assert Folder.named(f"{url}/").uri == url
    if url in ("hdfs:///x/y", "hdfs://service/x"):
        with pytest.raises(RobustSQLError, match="host and port"):
            Folder.named(Path(url))
    else:
        assert Folder.named(Path(url)).uri == url


def test_a_locked_workspace_is_waited_for(cli, caplog):
    work()
    with python(WRITER.replace("safe.duckdb", DB.name)) as holder:
        threading.Timer(1, holder.kill).start()
        assert cli("runs").exit_code == 0
    assert f"(PID {holder.pid}). Waiting up to 30 s." in caplog.text
    assert "--wait must be" in cli("runs", "--wait", "-1").stderr
