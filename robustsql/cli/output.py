"""Prints a run: its data to stdout, and everything else to stderr."""

import click

from robustsql.engine import Name, Table
from robustsql.workspace.connect import open_workspace
from robustsql.workspace.run import Run, sort_keys


def print_run(run: Run, format: str) -> None:
    summary = run.summary
    click.echo(summary.finding, err=True)
    if summary.table:
        with open_workspace(run.db, to_write=False) as sql:
            rows = sql.rows(
                "workspace/preview",
                table=Table((run.name,), summary.table),
                columns=[Name(column) for column in summary.columns],
                order=sort_keys(summary.order),
                most_rows=20 if format == "table" else None,
            )
        for row in rows:
            click.echo("\t".join(map(str, row)))
    for note in summary.notes:
        click.echo(note, err=True)
