import json
from pathlib import Path

import duckdb
import pytest

import robustsql
from robustsql import RobustSQLError, Run
from tests.mining.oracle import frame, parse
from tests.workspace.helpers import BASKETS, change, fetch, mine, statuses, work

DB = Path("robustsql.duckdb")


@pytest.fixture
def rows(cli):
    def as_json(*words):
        result = cli(*words, "--format", "json")
        assert result.exit_code == 0, result.stderr
        return json.loads(result.stdout)

    return as_json


def fail():
    with pytest.raises(RobustSQLError, match="broken"):
        work(query="select error('broken')")


def test_runs_lists_each_run_with_its_outcome(rows):
    work(seed=5)
    fail()
    first, second = rows("runs")
    assert (first["run"], first["status"], first["options"]["seed"]) == ("work_1", "finished", 5)
    assert first["versions"]["duckdb"] == duckdb.__version__
    assert second["status"] == "failed"
    assert "broken" in second["finding"]


def test_two_runs_are_compared_by_options_and_rows(rows):
    mine(run="wide")
    mine(run="narrow", min_count=2)
    facts = {row["fact"]: (row["wide"], row["narrow"]) for row in rows("runs", "wide", "latest")}
    assert facts["option min_count"] == ("1", "2")
    assert "option min_confidence" not in facts
    assert facts["itemsets: rows"] == ("5", "4")
    assert facts["itemsets: rows not in the other"] == ("1", "0")


def test_latest_is_the_newest_finished_run(rows, cli):
    fail()
    assert "No run has finished" in cli("sql", "from latest.result").stderr
    work(run="z")
    work(run="a", query="select 2 as answer")
    fail()
    assert rows("sql", 'select answer from "LATEST".result') == [{"answer": 2}]
    assert rows("sql", "select answer from result", "--run", "z") == [{"answer": 1}]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("select 'é;' as a ;; -- done", [{"a": "é;"}]),
        ("select 1 as a -- done", [{"a": 1}]),
        ("select 'nextval(' as a", [{"a": "nextval("}]),
        ("select 1 as a, 2 as a", [{"a": 1, "a_1": 2}]),
        ("from range(3) order by 1 desc", [{"range": 2}, {"range": 1}, {"range": 0}]),
        ("pivot latest.result on answer using count(*)", [{"1": 1}]),
        ("select column_name from (describe latest.result)", [{"column_name": "answer"}]),
    ],
)
def test_sql_takes_any_query_that_reads(rows, query, expected):
    work()
    assert rows("sql", query) == expected


def test_sql_reads_queries_from_standard_input(cli):
    work()
    result = cli("sql", "--format", "csv", input="select\n';' as a;\n.tables\nselect 2 as b\n")
    assert result.stdout.splitlines() == [
        *("a", ";"),
        *("run,tables", 'work_1,"[""first"",""first_again"",""result""]"'),
        *("b", "2"),
    ]


def test_sql_says_when_a_table_is_cut_short(cli):
    work()
    result = cli("sql", "from range(5)", "--rows", 3)
    assert result.stdout.split()[2:] == ["0", "1", "2"]
    assert "first 3 rows" in result.stderr
    assert cli("sql", "from range(3)", "--rows", 3).stderr == ""


def test_steps_lists_each_table_with_its_meaning_and_rows(rows):
    run = mine()
    listed = {row["table"]: row for row in rows("steps")}
    assert list(listed) == run.tables()
    assert listed["rules"]["rows"] == len(run.table("rules"))
    comment = fetch("select comment from duckdb_tables() where table_name = 'rules'")
    assert comment == [(listed["rules"]["meaning"],)]
    assert comment[0][0].startswith("One row per rule")
    assert "scratch" in {row["storage"] for row in rows("steps", "--all")}


def test_steps_shows_the_sql_and_the_plan_of_a_table(cli):
    mine()
    assert cli("steps", "--sql", "rules").stdout.startswith('create table "mine_1"."rules" as')
    assert "Did you mean 'rules'?" in cli("steps", "--sql", "rule").stderr
    assert "join" in cli("steps", "--plan", "rules").stdout.lower()
    assert "scan" in cli("sql", "explain analyze from latest.rules").stdout.lower()
    Path("baskets.csv").unlink()
    assert "needs the run's input" in cli("steps", "--plan", "rules").stderr


def assert_replays(cli, run):
    script = cli("steps", run.name, "--script").stdout
    with duckdb.connect("replayed.duckdb") as connection:
        connection.execute(script).fetchall()
    assert run.tables()
    for table in run.tables():
        query = f'select * from "{run.name}"."{table}" order by all'
        assert fetch(query, "replayed.duckdb") == fetch(query)


@pytest.mark.parametrize("keep_all", [False, True])
def test_plain_duckdb_replays_a_run(cli, keep_all):
    mine(run="again")
    assert_replays(cli, mine(run="again", replace=True, keep_all=keep_all))


@pytest.mark.parametrize("source", ["shop.duckdb", DB])
@pytest.mark.parametrize("rows", [{"table": "lines"}, {"query": "from lines where basket_id < 4"}])
def test_plain_duckdb_replays_a_run_on_a_database(cli, source, rows):
    Path("baskets.csv").write_text(BASKETS)
    change("create table lines as from 'baskets.csv'", source)
    assert_replays(cli, robustsql.mine(source, min_count=1, **rows))


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8-sig", "\r\n"), ("cp1252", "\n"), ("utf-16", "\r\n")]
)
@pytest.mark.parametrize("text", [BASKETS + "4,café crème\n", "tea,café crème\ntea\ntea,jam,egg\n"])
def test_plain_duckdb_replays_a_run_on_a_text_file(cli, text, encoding, newline):
    Path("saved.csv").write_text(text, encoding, newline=newline)
    assert_replays(cli, robustsql.mine("saved.csv", min_count=1))


def test_a_replay_checks_the_file_that_hide_wrote(cli):
    mine()
    thresholds = {"min_count": 2, "min_confidence": 0.5}
    assert_replays(cli, robustsql.hide("baskets.csv", hide="tea", out="safe.csv", **thresholds))


def test_a_replay_on_changed_input_fails(cli):
    mine()
    Path("baskets.csv").write_text(BASKETS + "4,egg\n")
    with pytest.raises(duckdb.Error, match="Has its input changed"), duckdb.connect() as connection:
        connection.execute(cli("steps", "--script").stdout).fetchall()


def test_a_run_on_a_data_frame_says_why_it_cannot_be_repeated(cli):
    robustsql.mine(frame(parse("xy*2")), min_count=1)
    assert "will not run" in cli("steps", "--script").stderr
    assert "read a DataFrame" in cli("steps", "--plan", "rules").stderr


@pytest.mark.parametrize("out", ["made.csv", "made.duckdb"])
def test_a_replay_writes_no_file(cli, out):
    run = robustsql.generate("baskets", baskets=50, out=out)
    Path(out).unlink()
    assert_replays(cli, run)
    assert sorted(path.name for path in Path().iterdir()) == ["replayed.duckdb", DB.name]


def test_drop_gives_the_space_back_and_leaves_other_runs_whole(cli):
    work(run="big", query="select hash(range) from range(1000000)")
    run = mine()
    tables = {name: run.table(name) for name in run.tables()}
    comments = fetch("select comment from duckdb_tables() where schema_name = 'mine_1' order by 1")
    DB.rename("real.duckdb")
    DB.symlink_to("real.duckdb")
    DB.chmod(0o600)
    before = DB.stat().st_size
    assert cli("drop", "big").exit_code == 0
    assert before - DB.stat().st_size > 7_000_000
    assert (DB.is_symlink(), DB.stat().st_mode & 0o777) == (True, 0o600)
    assert statuses() == {"mine_1": "finished"}
    assert all(run.table(name).equals(table) for name, table in tables.items())
    assert set(comments) < set(fetch("select comment from duckdb_tables()"))


def test_drop_removes_all_that_it_is_given_or_nothing(cli):
    work()
    work()
    fail()
    assert cli("drop", "work_1", "wrok_2").exit_code == cli("drop").exit_code == 1
    assert len(statuses()) == 3
    assert cli("drop", "work_1", "--unfinished").exit_code == 0
    assert statuses() == {"work_2": "finished"}
    assert fetch("select distinct run from _robustsql.steps") == [("work_2",)]
    assert work().name == "work_3"


def test_a_run_is_reopened_by_name_and_queried():
    made = mine(run="First", db="other.duckdb")
    run = Run.open("first", db="other.duckdb")
    assert run == made
    assert run.options["min_count"] == 1
    assert run.sql("select max(count) as most from itemsets")["most"].tolist() == [3]
    assert "rules" in set(run.steps()["table_name"])
    with pytest.raises(RobustSQLError, match="Did you mean 'First'"):
        Run.open("frist", db="other.duckdb")


def test_a_notebook_shows_a_summary_in_which_markup_stays_text():
    baskets = frame([{"<script>", "x"}, *parse("x")])
    run = robustsql.mine(baskets, min_count=1, run="<i>")
    page = run._repr_html_()
    assert "<table" in page
    assert "&lt;script&gt;" in page
    assert "<script>" not in page
    assert "<i>" not in page
    DB.unlink()
    assert "Found" in run._repr_html_()
