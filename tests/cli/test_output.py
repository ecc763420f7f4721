import csv
import io
import json
import os
import pty
import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from robustsql.cli import COMMANDS
from robustsql.cli.output import print_run
from robustsql.cli.tables import table_lines
from tests.workspace.helpers import ENVIRONMENT, mine, start, work

TEXTS = ["a,b", 'say "hi"', "two\nlines", "", "NaN", '\\"Infinity', "\x1b[31m[bold]é中", "-1.5"]


def printed(capsys, format="table", **options):
    print_run(work(**options), format)
    return capsys.readouterr()


def as_rows(texts):
    return f"select unnest(from_json($${json.dumps(texts)}$$, '[\"varchar\"]')) as text"


def test_a_run_leads_with_the_answer_and_ends_with_a_command_that_works(cli):
    run = mine()
    result = cli("mine", "baskets.csv", "--min-count", "1", "--min-confidence", "50%")
    assert " ".join(result.output.split()).startswith(run.summary.finding)
    assert result.stdout.split()[:2] == ["antecedent", "consequent"]
    assert len(result.stdout.splitlines()) == 2 + len(run.table("rules"))
    assert max(map(len, result.output.splitlines())) <= 80
    assert result.stderr.splitlines()[-2:] == [
        "  robustsql steps mine_2",
        "  robustsql report mine_2",
    ]
    assert cli("steps", "mine_2").exit_code == 0


def test_a_table_says_what_it_left_out_and_other_formats_leave_out_nothing(capsys):
    query = "select range as n from range(25000)"
    shown = printed(capsys, query=query)
    assert len(shown.out.splitlines()) == 22
    assert "The first 20 of 25,000 rows" in shown.err
    assert printed(capsys, "csv", query=query).out.split() == ["n", *map(str, range(25000))]
    assert json.loads(printed(capsys, "json", query=query).out) == [{"n": n} for n in range(25000)]


def test_an_empty_result_is_valid(capsys):
    query = "select 1 as n where false"
    assert json.loads(printed(capsys, "json", query=query).out) == []
    assert printed(capsys, "csv", query=query).out == "n\n"


def test_json_is_valid_with_numbers_that_are_not_finite(capsys):
    query = """select 'inf'::double as a, [1e-7, '-inf', 'nan']::double[] as "NaN",
        {'b': 'nan'::float} as c, 'x NaN' as d, null as e"""
    text = printed(capsys, "json", query=query).out
    assert json.loads(text, parse_constant=pytest.fail) == [
        {
            "a": "Infinity",
            "NaN": [1e-7, "-Infinity", "NaN"],
            "c": {"b": "NaN"},
            "d": "x NaN",
            "e": None,
        }
    ]


def test_text_comes_back_exactly_from_csv_and_json(capsys):
    from_json = json.loads(printed(capsys, "json", query=as_rows(TEXTS)).out)
    from_csv = csv.DictReader(io.StringIO(printed(capsys, "csv", query=as_rows(TEXTS)).out))
    assert list(from_csv) == from_json == [{"text": text} for text in sorted(TEXTS)]


def test_csv_neutralises_formulas_but_not_numbers(capsys):
    query = """select '=1+1' as "@sum", '-2+3', ' +cmd', chr(9) || 'x', '-5', -5, -1e-9,
        '-inf'::double, -0.25::decimal(3, 2), ['=a', 'b,c']"""
    header, row = csv.reader(io.StringIO(printed(capsys, "csv", query=query).out))
    assert header[0] == "'@sum"
    assert row[:4] == ["'=1+1", "'-2+3", "' +cmd", "'\tx"]
    assert row[4:] == ["-5", "-5", "-1e-09", "-inf", "-0.25", '["=a","b,c"]']


def test_tables_show_item_names_and_data_formats_keep_ids(capsys):
    options = {
        "query": "select 1 as item_id, 3 as target_id, [2, 3, 1] as items, 2 as user_id",
        "names": "from (values (1, 'tea', 'x'), (2, 'jam', 'x')) as t(item_id, name, category)",
    }
    row = printed(capsys, **options).out.splitlines()[2]
    assert row.split() == ["tea", "3", "jam,", "3,", "tea", "2"]
    assert printed(capsys, "csv", **options).out.splitlines()[1] == '1,3,"[2,3,1]",2'


def test_escapes_and_markup_stay_text_in_tables_and_errors(capsys, cli):
    assert "\\x1b[31m[bold]é中" in printed(capsys, query=as_rows(TEXTS)).out
    result = cli("sql", "select error(chr(27) || '[2J' || chr(155))", color=True)
    assert "\\x1b[2J\\x9b" in result.stderr


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.data())
def test_any_table_fits_80_columns_and_loses_no_text(data):
    words = st.text("ab_ 中\x1b", max_size=120)
    kinds = data.draw(st.lists(st.sampled_from([words, st.floats(), st.integers()]), min_size=1))
    names = [data.draw(words) for _ in kinds]
    rows = data.draw(st.lists(st.tuples(*kinds), max_size=3))
    lines = list(table_lines(names, rows, 80))
    assert max(map(cell_len, lines)) <= 80
    assert "".join(lines).count("中") >= repr([names, rows]).count("中")


def test_small_numbers_do_not_print_as_zero():
    lines = table_lines(["x"], [(0.5,), (0.00002,), (1 / 3,), (float("inf"),)], 80)
    assert [line.strip() for line in lines][2:] == ["0.5000", "2e-05", "0.3333", "inf"]


def test_a_pipe_that_closes_early_ends_an_endless_result_quietly():
    work()
    with start("sql", "from range(10000000000000)", "--format", "csv") as process:
        assert [process.stdout.readline() for _ in range(2)] == ["range\n", "0\n"]
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", 0)


def on_a_terminal(*words, typed=b""):
    screen, device = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), device)
    process = start(*words, env={"TERM": "xterm"}, **streams)
    os.close(device)
    os.write(screen, typed)
    shown = b""
    # Reading fails once the process has gone.
    with suppress(OSError):
        while piece := os.read(screen, 4096):
            shown += piece
    os.close(screen)
    assert process.wait() == 0
    return shown.decode()


def test_progress_shows_on_a_terminal_and_not_in_a_pipe():
    assert "━" in on_a_terminal("work")
    piped = "".join(start("work").communicate())
    assert "Saved as" in piped
    assert "━" not in piped
    assert "\x1b" not in piped


def test_the_prompt_goes_on_after_an_error_and_keeps_escapes_from_the_screen():
    work()
    typed = b"from missing;\nselect chr(27) || '[2J;',\nanswer + 41 from latest.result;\n.quit\n"
    shown = on_a_terminal("sql", "--format", "csv", typed=typed)
    assert "robustsql> " in shown
    assert "missing does not exist" in shown
    assert "\\x1b[2J;,42" in shown


def test_help_loads_no_heavy_module():
    command = [sys.executable, "-X", "importtime", "-m", "robustsql", "--help"]
    done = subprocess.run(command, env=ENVIRONMENT, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "click" in imported
    assert not imported & {"duckdb", "jinja2", "pandas", "rich"}
    assert all(name in done.stdout for name in COMMANDS)
    assert max(map(len, done.stdout.splitlines())) <= 80


def test_the_help_of_a_command_fits_80_columns(cli):
    for name in ("audit", "hide", "mine", "drop", "run", "runs", "sql", "steps"):
        text = cli(name, "--help", terminal_width=78).stdout
        assert f"  robustsql {name}" in text
        assert max(map(len, text.splitlines())) <= 80


def test_a_mistyped_command_suggests_the_nearest(cli):
    result = cli("adit")
    assert result.exit_code == 2
    assert "Did you mean 'audit'?" in result.stderr


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("ru", ["plain,run", "plain,runs"]),
        ("mine --min-cou", ["plain,--min-count"]),
        ("mine --format j", ["plain,json"]),
        ("mine --db ro", ["file,ro"]),
        ("steps w", ["plain,work_1"]),
    ],
)
def test_shell_completion(cli, typed, offered):
    work()
    shell = {
        "_ROBUSTSQL_COMPLETE": "bash_complete",
        "COMP_WORDS": f"robustsql {typed}",
        "COMP_CWORD": str(len(typed.split())),
    }
    assert sorted(cli(env=shell, prog_name="robustsql").stdout.split()) == offered
