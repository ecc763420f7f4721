"""A reader that polls a published table, while results are published and one publisher is killed.

As a program, this is that reader or that publisher.
"""

import json
import os
import select
import signal
import subprocess
import sys
import time

import duckdb

import robustsql
from robustsql.engine import Executor, urls
from tests.workspace.helpers import ENVIRONMENT, work

PUBLISHES = 20
KILLED = 10
ROWS_PER_NIGHT = 1000
# It reads through a view, as a shop would.
STATE = "select count(*), min(night), max(night), count(distinct line) from shop_view"


def assert_readers_see_whole_results(out, add_view):
    """The result of night N has N thousand rows, each of which says N."""

    def publish(night):
        query = f"select {night} as night, range as line from range({night * ROWS_PER_NIGHT})"
        run = work(query=query, run="tonight", replace=True)
        if night == KILLED:
            assert _start("publish", out).wait() == -signal.SIGKILL
        else:
            robustsql.export(run, out=out, as_="served")

    publish(1)
    add_view("create view shop_view as select * from served")
    seen = []
    with _start("read", out) as reader:
        for night in range(2, PUBLISHES + 2):
            publish(night)
            # The reader answers with all that it saw, once it has looked again.
            print(file=reader.stdin, flush=True)
            seen += json.loads(reader.stdout.readline())
            assert seen[-1][1] == (night - 1 if night == KILLED else night)
        reader.stdin.close()
    for rows, first, last, lines in seen:
        assert (rows, last, lines) == (first * ROWS_PER_NIGHT, first, rows)
    nights = [night for _, night, *_ in seen]
    assert nights == sorted(nights)
    assert KILLED not in nights
    return len(seen)


def _start(*words):
    environment = {**ENVIRONMENT, "HOME": os.environ["HOME"]}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, "-m", __name__, *words], env=environment, **pipes)


def _publish_and_die(out):
    """The old rows are deleted by then, and the new ones written."""
    execute = Executor.execute

    def unless_commit(self, template, **params):
        if template == "data/writing/publishing/commit":
            os.kill(os.getpid(), signal.SIGKILL)
        return execute(self, template, **params)

    Executor.execute = unless_commit
    robustsql.export(out=out, as_="served")


def _read(out):
    connection = duckdb.connect()
    if urls.is_url(out):
        connection.execute(f"attach '{urls.escaped(out)}' as shop (type postgres, read_only)")

    def state():
        if urls.is_url(out):
            named = f"select * from ({STATE}) as state (a, b, c, d)"
            return connection.execute(f"from postgres_query('shop', '{named}')").fetchone()
        while True:
            try:
                connection.execute(f"attach '{out}' as shop (read_only); use shop")
            except duckdb.IOException as error:
                assert "lock" in str(error)  # noqa: PT017
                time.sleep(0.005)
            else:
                found = connection.execute(STATE).fetchone()
                connection.execute("use memory; detach shop")
                return found

    seen = []
    while True:
        is_asked = select.select([sys.stdin], [], [], 0.02)[0]
        seen.append(state())
        if is_asked:
            if not sys.stdin.readline():
                return
            print(json.dumps(seen), flush=True)
            seen = []


if __name__ == "__main__":
    {"read": _read, "publish": _publish_and_die}[sys.argv[1]](sys.argv[2])
