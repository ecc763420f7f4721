"""Small runs for the tests of the workspace, and a command that does whatever a test needs.

As a program, this is the command line with that command, `work`, added.
"""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import duckdb

import robustsql
from robustsql.commands.base import RunOptions, command
from robustsql.options import Option, option, optional, text
from robustsql.workspace.catalog import unfinished_twin
from robustsql.workspace.run import Summary

ROOT = Path(__file__).parents[2]
ENVIRONMENT = {**os.environ, "PYTHONPATH": str(ROOT)}
ENDLESS = "select sum(hash(range)) from range(10000000000000)"
BASKETS = "basket_id,item_id\n1,milk\n1,tea\n2,milk\n2,tea\n3,milk\n3,jam\n4,jam\n"


@dataclass(kw_only=True)
class WorkOptions(RunOptions):
    query: Option[str] = option(text("SQL"), "select 1 as answer", "Makes the table `result`.")
    names: Option[str | None] = optional(text("SQL"), "Makes the table `item_names`.")


@command(WorkOptions)
def work(sql, options):
    sql.fingerprint = os.environ.get("WORK_INPUT", "same")
    twin = unfinished_twin(sql)
    first = sql.keep("workspace/user_query", "first", query=sql.checked_query("select 1 as cell"))
    sql.view("workspace/all_rows", "first_again", rows=first)
    if options.names:
        sql.keep("workspace/user_query", "item_names", query=sql.checked_query(options.names))
    if "WORK_FIRST" in os.environ:
        print("working", flush=True)
        sql.scratch("workspace/user_query", query=sql.checked_query(os.environ["WORK_FIRST"]))
    sql.keep("workspace/user_query", "result", query=sql.checked_query(options.query))
    return Summary(f"Twin: {twin}.", "result", notes=(f"See {sql.schema}.first.",))


def mine(**options):
    Path("baskets.csv").write_text(BASKETS)
    return robustsql.mine("baskets.csv", **{"min_count": 1, "min_confidence": 0.5, **options})


def start(*words, env=(), **how):
    """Start the command line in a process of its own."""
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen(
        [sys.executable, "-m", "tests.workspace.helpers", *map(str, words)],
        env={**ENVIRONMENT, **dict(env)},
        **{**streams, **how},
    )


def start_working(*words, first=ENDLESS):
    """Start a run, and return once it has made a table and is busy with the query `first`."""
    process = start("work", *words, env={"WORK_FIRST": first})
    assert process.stdout.readline() == "working\n", process.stderr.read()
    return process


def fetch(query, db="robustsql.duckdb"):
    with duckdb.connect(str(db), read_only=True) as connection:
        return connection.execute(query).fetchall()


def change(statements, db="robustsql.duckdb"):
    with duckdb.connect(str(db)) as connection:
        connection.execute(statements)


def statuses(db="robustsql.duckdb"):
    return dict(fetch("select run, status from _robustsql.runs", db))


if __name__ == "__main__":
    from robustsql import cli

    # The group looks for a command in a module of the package.
    sys.modules["robustsql.for_tests"] = sys.modules[__name__]
    cli.COMMANDS["work"] = ("for_tests", "")
    cli.main(prog_name="robustsql")
