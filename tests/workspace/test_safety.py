"""Each fault really happens here: to a real process, on real files."""

import resource
import signal
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import duckdb
import pytest

import robustsql
from robustsql import RobustSQLError, Run
from tests.workspace.helpers import (
    ENDLESS,
    change,
    fetch,
    mine,
    start,
    start_working,
    statuses,
    work,
)

DB = Path("robustsql.duckdb")


def files():
    return sorted(path.name for path in Path().iterdir())


def kill(process):
    process.kill()
    process.communicate()


def assert_only_the_first_run_counts(status):
    assert statuses() == {"work_1": "finished", "work_2": status}
    assert Run.open().name == "work_1"
    assert Run.open().table("result")["answer"].tolist() == [1]


def test_ctrl_c_stops_a_run_within_a_second():
    work()
    process = start_working()
    time.sleep(0.1)
    pressed = time.monotonic()
    process.send_signal(signal.SIGINT)
    _, errors = process.communicate()
    assert time.monotonic() - pressed < 1
    assert (process.returncode, errors.strip()) == (130, "Stopped. Earlier runs are whole.")
    assert files() == [DB.name]
    assert_only_the_first_run_counts("interrupted")


def test_a_killed_run_is_marked_and_can_be_resumed(monkeypatch, cli):
    work()
    kill(start_working())
    assert_only_the_first_run_counts("interrupted")
    assert fetch("from work_2.first") == [(1,)]
    assert "first, first_again" in cli("steps", "work_2").stderr
    with pytest.raises(RobustSQLError, match="did not finish"):
        Run.open("work_2")
    assert work(threads=1, run="other", format="csv").summary.finding == "Twin: work_2."
    assert work(seed=1).summary.finding == "Twin: None."
    monkeypatch.setenv("WORK_INPUT", "changed")
    assert work().summary.finding == "Twin: None."


def test_the_spill_folder_of_a_killed_run_goes_with_the_next_run():
    Path(f"{DB}.spill-mine").mkdir()
    Path(f"{DB}.spill-0123abcd-copies").mkdir()
    too_big = "select md5(range::varchar) from range(10000000000)"
    process = start_working("--memory-limit", "20MB", "--threads", "1", first=too_big)
    while process.poll() is None and not list(Path().glob(f"{DB}.spill-*/*")):
        time.sleep(0.02)
    kill(process)
    assert list(Path().glob(f"{DB}.spill-*/*"))
    work()
    assert files() == [DB.name, f"{DB}.spill-mine"]


def limit_files_to(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def test_a_full_disk_leaves_earlier_runs_whole():
    work()
    query = "select hash(range) from range(1000000)"
    process = start("work", "--query", query, preexec_fn=limit_files_to(DB.stat().st_size + 10**6))
    _, errors = process.communicate()
    assert process.returncode == 1
    assert errors.startswith("Error: The disk is full.")
    assert statuses()["work_2"] in ("failed", "interrupted")
    assert_only_the_first_run_counts(statuses()["work_2"])
    assert work().name == "work_3"


def test_a_disk_too_full_for_a_new_workspace_leaves_no_broken_file():
    process = start("work", preexec_fn=limit_files_to(5000))
    assert process.communicate()[1].startswith("Error: The disk is full.")
    assert work().name == "work_1"


def test_running_out_of_memory_names_the_option():
    work()
    with pytest.raises(RobustSQLError, match=r"out of memory.*--memory-limit"):
        work(query="select list(range) from range(100000000)", memory_limit="30MB")
    assert_only_the_first_run_counts("failed")


def test_a_memory_limit_too_low_to_start_is_refused():
    with pytest.raises(RobustSQLError, match="--memory-limit"):
        work(memory_limit="1KB")


def test_a_lock_held_by_another_process_names_that_process(cli):
    process = start_working()
    try:
        results = [
            cli("runs", "--wait", 0),
            cli("drop", "work_1", "--wait", 0),
            cli("mine", DB, "--table", "lines", "--db", "other.duckdb", "--wait", 0),
        ]
    finally:
        kill(process)
    for result in results:
        assert result.exit_code == 1
        assert "is locked by" in result.stderr
        assert f"PID {process.pid}" in result.stderr


def test_a_lock_held_by_this_process_says_what_to_close():
    run = work(wait=0)
    with duckdb.connect(DB):
        for attempt in (lambda: work(wait=0), run.tables):
            with pytest.raises(
                RobustSQLError, match=r"this Python process\. Close that connection"
            ):
                attempt()
    assert run.tables() == ["first", "first_again", "result"]


def test_a_finished_run_is_replaced_only_on_request():
    work(run="Keep")
    with pytest.raises(RobustSQLError, match="--replace"):
        work(run="keep", query="select 2 as answer")
    assert fetch("from keep.result") == [(1,)]
    run = work(run="keep", query="select 2 as answer", replace=True)
    assert statuses() == {"keep": "finished"}
    assert fetch("from keep.result, keep.first_again") == [(2, 1)]
    assert run.summary.notes == Run.open().summary.notes == ("See keep.first.",)
    assert not run.steps()["sql"].str.contains("work_1").any()


def test_replace_keeps_the_old_run_until_the_new_one_is_whole():
    work(run="keep")
    with pytest.raises(RobustSQLError, match="broken"):
        work(run="keep", replace=True, query="select error('broken')")
    kill(start_working("--run", "keep", "--replace", first=ENDLESS))
    assert statuses() == {"keep": "finished", "work_1": "failed", "work_2": "interrupted"}
    assert fetch("from keep.result") == [(1,)]


def test_names_that_differ_in_the_case_of_an_accent_are_two_runs():
    work(run="É")
    work(run="é")
    work(run="é", replace=True, query="select 2 as answer")
    assert [Run.open(name).table("result")["answer"][0] for name in "Éé"] == [1, 2]


@pytest.mark.parametrize(
    "name", ['a"; drop schema main; --', "it's {{ 7 * 7 }} AS {% x %}", "[b]\x1b[2J\n.é\\1 as\n"]
)
def test_hostile_names_of_runs_and_files_stay_text(cli, name):
    db = Path(f"md:{name}*?.duckdb".replace("\\", ""))
    work(run=name, db=db)
    run = work(run=name, db=db, replace=True)
    assert run.sql("from first_again")["cell"].tolist() == [1]
    for words in (
        ["runs"],
        ["runs", name],
        ["steps", name],
        ["steps", name, "--plan", "first_again"],
        ["sql", "from latest.first_again"],
        ["drop", name],
    ):
        result = cli(*words, "--db", db, color=True)
        assert result.exit_code == 0, result.stderr
        assert "\x1b" not in result.stderr
        assert "\x1b" not in result.stdout
    assert files() == [db.name]


@pytest.mark.parametrize("name", ["main", "Latest", "_robustsql", "a\0b", "\udcff"])
def test_a_name_that_cannot_be_a_run_is_refused(name):
    with pytest.raises(RobustSQLError, match=r"--run|UTF-8"):
        work(run=name)
    assert files() == []


@pytest.mark.parametrize(
    "query",
    [
        "delete from work_1.result",
        "select 1; drop table work_1.result",
        "select 1); drop table work_1.result; select (1",
        "copy work_1.result to 'leak.csv'",
        "attach 'leak.duckdb'",
        "export database 'leak'",
        "explain analyze copy work_1.result to 'leak.csv'",
        "with done as (copy work_1.result to 'leak.csv') select * from done",
        "with done as (insert into work_1.result values (2) returning *) select * from done",
        "from enable_logging(storage = 'file', storage_path = 'leak')",
    ],
)
def test_sql_cannot_write(cli, query):
    work()
    before = DB.read_bytes()
    assert cli("sql", query).exit_code == 1
    assert DB.read_bytes() == before
    assert files() == [DB.name]


def test_the_users_own_schemas_are_never_touched(cli):
    names = ["sales", "work_1", "latest", "scratch", "workspace"]
    change("".join(f"create schema {each}; create table {each}.t as select 7;" for each in names))
    assert work().name == "work_2"
    with pytest.raises(RobustSQLError, match="not robustsql's"):
        work(run="Sales", replace=True)
    assert "no run 'sales'" in cli("drop", "sales").stderr
    assert cli("sql", "from latest.t", "--format", "csv").stdout == "7\n7\n"
    file_id = DB.stat().st_ino
    assert cli("drop", "work_2").exit_code == 0
    assert DB.stat().st_ino == file_id
    assert [fetch(f"from {each}.t") for each in names] == [[(7,)]] * len(names)


def test_a_table_that_the_user_put_in_a_run_is_not_dropped_with_it(cli):
    work(run="keep")
    change("create table keep.my_notes as select 7")
    with pytest.raises(RobustSQLError, match="'my_notes', which robustsql did not make"):
        work(run="keep", replace=True)
    assert cli("drop", "keep").exit_code == 1
    assert fetch("from keep.my_notes") == [(7,)]


def test_the_users_own_file_keeps_its_storage_version():
    with duckdb.connect() as connection:
        connection.execute(f"attach '{DB}' (storage_version 'v1.0.0')")
    version = "select tags from duckdb_databases() where database_name = 'robustsql'"
    before = fetch(version)
    work()
    assert fetch(version) == before


@pytest.mark.parametrize("name", ["empty.duckdb", "data.csv", "shop.sqlite"])
def test_a_workspace_that_is_not_a_duckdb_file_is_refused_untouched(name):
    Path("empty.duckdb").touch()
    Path("data.csv").write_text("a,b\n1,2\n")
    with closing(sqlite3.connect("shop.sqlite")) as connection:
        connection.execute("create table lines (item)")
    before = Path(name).read_bytes()
    with pytest.raises(RobustSQLError, match="is not a DuckDB file"):
        work(db=name)
    assert Path(name).read_bytes() == before


@pytest.mark.parametrize(
    ("db", "cause"),
    [
        ("no/work.duckdb", "no folder"),
        ("..", "not a file"),
        ("a\\b", "as a /"),
        ("x" * 300, "too long"),
    ],
)
def test_a_workspace_in_no_proper_place_is_refused(db, cause):
    with pytest.raises(RobustSQLError, match=cause):
        work(db=db)


def test_a_newer_format_is_refused_untouched(cli):
    work()
    change("update _robustsql.format set version = 2")
    before = DB.read_bytes()
    with pytest.raises(RobustSQLError, match=r"has format 2.*Upgrade"):
        work()
    for words in (["runs"], ["sql", "select 1"], ["drop", "work_1"]):
        assert "has format 2" in cli(*words).stderr
    assert DB.read_bytes() == before


def test_bad_input_leaves_no_workspace_and_no_run(cli):
    with pytest.raises(RobustSQLError):
        robustsql.mine("missing.csv")
    assert cli("drop", "mine_1").exit_code == cli("runs").exit_code == 1
    assert files() == []
    mine()
    with pytest.raises(RobustSQLError):
        mine(item_col="missing")
    assert statuses() == {"mine_1": "finished"}


def test_bad_input_adds_no_schema_to_the_users_own_file():
    change("create table lines as select 1")
    with pytest.raises(RobustSQLError):
        robustsql.mine("missing.csv")
    assert fetch("select schema_name from duckdb_schemas() where not internal") == []
    assert fetch("from lines") == [(1,)]
