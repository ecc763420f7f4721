"""Runs that 0.2.0 made, of each command, on generated data. Their steps name its templates."""

import gzip
from pathlib import Path

import pytest

from robustsql import Run
from tests.reports.pages import page_of, words_of
from tests.workspace.make_fixture import FIXTURES

RUNS = (
    *(f"{command}_1" for command in ("generate", "mine", "inject", "exposure", "detect", "hide")),
    *(f"{command}_{number}" for command in ("recommend", "evaluate", "audit") for number in (1, 2)),
)


@pytest.mark.parametrize("name", RUNS)
def test_a_released_run_lists_queries_and_reports(cli, name):
    packed = (FIXTURES / "every_command_0.2.0.duckdb.gz").read_bytes()
    Path("robustsql.duckdb").write_bytes(gzip.decompress(packed))
    run = Run.open(name)

    assert name in cli("runs", "--format", "csv").stdout
    assert run.summary.table in cli("steps", name, "--format", "csv").stdout
    assert len(run.sql(f"from {run.summary.table}")) > 0
    page = page_of(run)
    assert words_of(run.summary.finding) in words_of(page.one("header").text)
    assert page.charts or page.all("td")
    command, repeat = name.partition("_")[0], page.one("pre", id="command").text
    assert repeat.startswith(f"robustsql {command}")
    if command in ("recommend", "evaluate", "audit", "exposure"):
        assert "--paper" in repeat
