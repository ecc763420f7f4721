"""The commands around a run, on a small run and on a large one."""

import shutil
import subprocess
import sys
from functools import partial

import robustsql
from benchmarks import basket_inputs
from benchmarks.harness import data_folder, timed
from tests.scratch import fresh_path

SUPPORTS = ("1%", "0.04%")
TOP_RULES = "select * from latest.rules order by lift desc limit 10"


def by_cli(*words, folder=None):
    command = [sys.executable, "-m", "robustsql", *map(str, words)]
    subprocess.run(command, cwd=folder, capture_output=True, check=True)


def dropped_copy(run):
    by_cli("drop", run.name, "--db", shutil.copy(run.db, fresh_path()))


def jobs(run):
    """Each command through Python, where it has a function, and through the CLI."""

    def cli(*words):
        by_cli(*words, "--db", run.db)

    return {
        "sql": (partial(run.sql, TOP_RULES), partial(cli, "sql", TOP_RULES)),
        "steps": (run.steps, partial(cli, "steps")),
        "runs": (None, partial(cli, "runs")),
        "export, CSV": (
            lambda: robustsql.export(run, out=fresh_path(".csv")),
            lambda: cli("export", "--out", fresh_path(".csv")),
        ),
        "report": (
            lambda: robustsql.report(run, out=fresh_path(".html")),
            lambda: cli("report", "--out", fresh_path(".html")),
        ),
        "drop": (None, partial(dropped_copy, run)),
    }


def report():
    source = basket_inputs.groceries()
    runs = [robustsql.mine(source, min_support=each, db=fresh_path()) for each in SUPPORTS]
    heads = [f"{len(run.table('rules')):,} rules: Python, s | CLI, s" for run in runs]
    print(f"| Command | {' | '.join(heads)} |\n|---|--:|--:|--:|--:|")
    small, large = map(jobs, runs)
    for label in small:
        works = (*small[label], *large[label])
        cells = [f"{timed(work)[0]:.2f}" if work else "" for work in works]
        print(f"| {label} | {' | '.join(cells)} |", flush=True)

    print()
    run_file = fresh_path(".toml")
    run_file.write_text(f"command = 'mine'\nsource = '{source}'\nmin_support = '1%'\n")
    movielens = data_folder() / "ml-100k/u.data"
    for label, words in {
        "demo": ["demo"],
        "run, of a file that mines Groceries": ["run", run_file],
        "reproduce hiding --quick": ["reproduce", "hiding", "--quick"],
        "reproduce robustness --quick": ["reproduce", "robustness", movielens, "--quick"],
    }.items():
        seconds, _ = timed(lambda words=words: by_cli(*words, folder=fresh_path().parent))
        print(f"- {label}: {seconds:.1f} s", flush=True)

    ours, _ = timed(partial(by_cli, "--help"))
    theirs, _ = timed(partial(subprocess.run, [sys.executable, "-c", "import duckdb"], check=True))
    print(f"\n`robustsql --help` takes {ours / theirs:.2f} times as long as importing DuckDB.")
