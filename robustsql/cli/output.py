"""Prints results: data to stdout, and everything else to stderr."""

import os
import shlex
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path

import click

from robustsql.cli.layout import PROSE_WIDTH, shell_lines, wrapped
from robustsql.engine import Executor, Table
from robustsql.errors import RobustSQLError
from robustsql.printable import plain
from robustsql.workspace import DEFAULT_PATH
from robustsql.workspace.connect import Workspace
from robustsql.workspace.run import Run
from robustsql.workspace.tables import preview, row_count, run_table, sorted_view, typed_columns
from robustsql.workspace.text import csv_text, json_text

PREVIEW_ROWS = 20
NARROWEST_SCREEN = 40


def print_run(run: Run, format: str) -> None:
    """The answer, its table, what was understood or chosen, and what to try next."""
    summary = run.summary
    say(summary.finding)
    if summary.table:
        with run.workspace() as sql:
            if format == "table":
                _print_preview(sql, run, summary.table)
            else:
                rows = sorted_view(sql, run.name, summary.table, order=summary.order)
                print_rows(sql, rows, format)
    for note in summary.notes:
        say(note)
    say(f"\nSaved as the run {run.name}. To see its tables, or a report:")
    suggest(run.db, "steps", run.name)
    suggest(run.db, "report", run.name)


def _print_preview(sql: Executor, run: Run, table: str) -> None:
    total = row_count(sql, run_table(sql, run.name, table))
    if not total:
        return
    say("")
    print_rows(sql, preview(sql, run.name, run.summary, PREVIEW_ROWS), "table")
    if total > PREVIEW_ROWS:
        say(f"The first {PREVIEW_ROWS} of {total:,} rows in {run.name}.{table}.")
    if run.summary.notes:
        say("")


def print_rows(sql: Executor, rows: Table, format: str, most_rows: int = 10_000) -> None:
    """Print a table's first rows for people, or stream all of them as CSV or JSON."""
    if format == "csv":
        write(csv_text(sql, rows))
    elif format == "json":
        write(json_text(sql, rows))
    else:
        # Importing rich's tables would add a tenth to a command that prints none.
        from robustsql.cli.tables import table_lines

        columns = typed_columns(sql, rows)
        cells = sql.rows("workspace/cells", rows=rows, columns=columns, most_rows=most_rows + 1)
        lines = table_lines(list(sql.columns(rows)), cells[:most_rows], _screen_width())
        write(["".join(f"{line}\n" for line in lines)])
        if len(cells) > most_rows:
            say(f"Only the first {most_rows:,} rows are shown. --format csv gives them all.")


def print_plan(plan: str) -> None:
    write([plain(plan, allowed="\n").rstrip(), "\n"])


def write(pieces: Iterable[str]) -> None:
    """Send text to stdout: exactly to a pipe or a file, and with escapes spelt out to a screen."""
    is_screen = sys.stdout.isatty()
    try:
        for piece in pieces:
            unsent = memoryview((plain(piece, allowed="\n") if is_screen else piece).encode())
            # An unbuffered stream may take only a part, and fails at the next attempt.
            while unsent:
                unsent = unsent[sys.stdout.buffer.write(unsent) or 0 :]
            sys.stdout.buffer.flush()
    except OSError as error:
        # Python flushes once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # A reader that hangs up, such as `head`, has all that it wants.
        if not isinstance(error, BrokenPipeError):
            raise RobustSQLError(f"Cannot write the output: {error.strerror}.") from error


def say(text: str) -> None:
    """Tell the user something, on stderr."""
    width = min(PROSE_WIDTH, _screen_width())
    for paragraph in plain(text, allowed="\n").split("\n"):
        click.echo("\n".join(wrapped(paragraph, width, indent="")), err=True)


def suggest(workspace: Workspace, *words: str) -> None:
    """Show a command on this workspace, ready to paste."""
    db = Path(workspace).absolute()
    if db != DEFAULT_PATH.absolute():
        words += ("--db", str(db.relative_to(Path.cwd()) if Path.cwd() in db.parents else db))
    click.echo(shell_lines(plain(shlex.join(["robustsql", *words])), PROSE_WIDTH), err=True)


def _screen_width() -> int:
    return max(NARROWEST_SCREEN, shutil.get_terminal_size((PROSE_WIDTH, 24)).columns)
