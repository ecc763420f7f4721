"""The options and the completion that the commands for looking at runs share."""

from pathlib import Path

import click

from robustsql.errors import RobustSQLError
from robustsql.workspace import DEFAULT_PATH
from robustsql.workspace.connect import open_workspace
from robustsql.workspace.records import all_runs

db_option = click.option(
    "--db",
    type=click.Path(path_type=Path),
    callback=lambda _context, _option, path: path.expanduser(),
    default=DEFAULT_PATH,
    show_default=True,
    metavar="FILE",
    help="The workspace, where runs are kept.",
)
format_option = click.option(
    "--format",
    type=click.Choice(["table", "csv", "json"], case_sensitive=False),
    default="table",
    show_default=True,
    help="How results print.",
)


def complete_run(context: click.Context, _parameter: click.Parameter, typed: str) -> list[str]:
    try:
        with open_workspace(Path(context.params.get("db") or DEFAULT_PATH), to_write=False) as sql:
            names = [run.name for run in all_runs(sql)]
    except RobustSQLError:
        return []
    return [name for name in names if name.startswith(typed) and name.isprintable()]
