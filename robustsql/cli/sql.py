"""The `sql` command."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

import click

from robustsql.cli.output import print_plan, print_rows, say
from robustsql.cli.shared import complete_run, db_option, format_option
from robustsql.errors import RobustSQLError
from robustsql.workspace.connect import open_workspace
from robustsql.workspace.queries import query_plan, query_result

GREETING = (
    "End a query with a semicolon. latest.TABLE is a table of the newest finished run. "
    ".tables lists them all, and .quit or Ctrl-D leaves."
)
_EXPLAIN = re.compile(r"\s*explain\s+(analy[sz]e\s+)?", re.IGNORECASE)


@click.command()
@click.argument("query", required=False)
@click.option("--run", metavar="NAME", shell_complete=complete_run, help="Read bare names here.")
@click.option(
    "--rows",
    type=click.IntRange(1, 1_000_000),
    default=100,
    show_default=True,
    metavar="N",
    help="The most rows in a table. CSV and JSON give them all.",
)
@db_option
@format_option
def sql(query: str | None, run: str | None, rows: int, db: Path, format: str) -> None:
    """Query the workspace, read-only. `latest` names the newest finished run.

    With no QUERY, it opens a prompt, or reads queries from standard input.

    \b
    Example:
      robustsql sql "select * from latest.rules order by lift desc limit 10"
    """

    def answer(text: str) -> None:
        # Each query has its own connection, so that an idle prompt locks nobody out.
        with open_workspace(db, to_write=False) as workspace:
            if explain := _EXPLAIN.match(text):
                print_plan(query_plan(workspace, text[explain.end() :], run, bool(explain[1])))
            elif text.strip() == ".tables":
                print_rows(workspace, workspace.scratch_view("workspace/all_tables"), format)
            else:
                print_rows(workspace, query_result(workspace, text, run), format, rows)

    if query not in (None, "-"):
        answer(query or "")
    elif sys.stdin.isatty():
        with open_workspace(db, to_write=False):
            say(GREETING)
        _prompt(answer)
    else:
        for each in _queries(lambda _: sys.stdin.readline()):
            answer(each)


def _prompt(answer: Callable[[str], None]) -> None:
    with suppress(ImportError):
        import readline  # noqa: F401 (importing it gives `input` editing and history)

    while True:
        try:
            for query in _queries(_typed_line):
                answer(query)
            return
        except RobustSQLError as error:
            say(f"Error: {error}")
        except KeyboardInterrupt:
            say("")


def _typed_line(is_continued: bool) -> str:
    prompt = "       ... " if is_continued else "robustsql> "
    if not sys.stdout.isatty():
        click.echo(prompt, err=True, nl=False)
        prompt = ""
    try:
        return input(prompt) + "\n"
    except EOFError:
        say("")
        return ""


def _queries(read_line: Callable[[bool], str]) -> Iterator[str]:
    """Gather lines into queries, until `read_line` gives nothing."""
    from sqlite3 import complete_statement

    text = ""
    while line := read_line(bool(text)):
        text = (text + line).lstrip()
        if text.strip().rstrip(";") in (".quit", ".exit", "quit", "exit"):
            return
        if text.startswith(".") or (";" in line and complete_statement(text)):
            yield text
            text = ""
    if any(line.strip() and not line.lstrip().startswith("--") for line in text.splitlines()):
        yield text
