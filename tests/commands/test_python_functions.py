"""What `help`, an editor and a type checker show of the Python functions."""

import inspect
import pydoc
from pathlib import Path

import pytest
from mypy import api as mypy

import robustsql
from robustsql import RobustSQLError
from robustsql.commands.functions import RUN_COMMANDS, run_command
from robustsql.keywords import with_keywords
from robustsql.options import options_of
from tests.workspace.helpers import ROOT


@pytest.mark.parametrize("command", RUN_COMMANDS)
def test_help_shows_each_keyword_with_a_plain_type_and_its_meaning(command):
    shown = pydoc.render_doc(getattr(robustsql, command), renderer=pydoc.plaintext)

    assert "Option[" not in shown
    assert "seed: int = 0" in shown
    for option in options_of(run_command(command).options):
        assert f"{option.name}: {option.help.partition('--')[0]}" in shown


def test_a_command_is_a_plain_function():
    assert inspect.isfunction(robustsql.mine)
    assert robustsql.mine is robustsql.mine


def test_a_type_checker_rejects_a_wrong_value_or_keyword(monkeypatch):
    monkeypatch.setenv("MYPYPATH", str(ROOT))
    Path("program.py").write_text(
        "import robustsql\n"
        "robustsql.recommend('a.csv', top=3, min_support='5%', user=[1, 'ann'])\n"
        "robustsql.recommend('a.csv', top='banana')\n"
        "robustsql.mine('a.csv', min_suport=0.1)\n"
    )

    # Following the imports would check the whole package, as `make lint` does.
    report, _, _ = mypy.run(["program.py", "--follow-imports=skip"])

    faults = [line.split(":")[1] for line in report.splitlines() if ": error:" in line]
    assert faults == ["3", "4"], report


def test_an_error_names_the_keyword_in_python_and_the_flag_in_a_shell(cli):
    with pytest.raises(RobustSQLError, match=r"^`top_k` must be a whole number"):
        robustsql.mine("a.csv", top_k="banana")
    assert "--top-k must be" in cli("mine", "a.csv", "--top-k", "banana").stderr


@pytest.mark.parametrize(
    ("message", "rewritten"),
    [
        ("Add --replace, or --no-rules.", "Add `replace=True`, or `rules=False`."),
        ("Try --min-support 0.5% --max-length 2.", 'Try `min_support="0.5%"` `max_length=2`.'),
        ("--kind closed is the run's --kind too", '`kind="closed"` is the run\'s `kind` too'),
        ("No item '--replace' or 'a --kind b'.", "No item '--replace' or 'a --kind b'."),
        ("No file --table.csv or a/--table", "No file --table.csv or a/--table"),
        ("See robustsql steps --plan.", "See robustsql steps --plan."),
    ],
)
def test_only_the_functions_own_flags_become_keywords(message, rewritten):
    keywords = {each.name: each.kind for each in options_of(run_command("mine").options)}

    assert with_keywords(message, keywords) == rewritten
