"""The options and the completion that the commands for looking at runs share."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import click

from robustsql.engine.locks import WAIT, waiting
from robustsql.errors import RobustSQLError
from robustsql.workspace import DEFAULT_PATH
from robustsql.workspace.connect import open_workspace
from robustsql.workspace.records import all_runs

F = TypeVar("F", bound=Callable[..., object])

wait_option = click.option(
    "--wait",
    metavar=WAIT.kind.metavar,
    expose_value=False,
    callback=lambda context, _option, seconds: context.with_resource(waiting(seconds)),
    help=WAIT.help,
)


def db_option(command: F) -> F:
    """--db, and the --wait that goes with it."""
    return click.option(
        "--db",
        type=click.Path(path_type=Path),
        callback=lambda _context, _option, path: path.expanduser(),
        default=DEFAULT_PATH,
        show_default=True,
        metavar="FILE",
        help="The workspace, where runs are kept.",
    )(wait_option(command))


format_option = click.option(
    "--format",
    type=click.Choice(["table", "csv", "json"], case_sensitive=False),
    default="table",
    show_default=True,
    help="How results print.",
)


def complete_run(context: click.Context, _parameter: click.Parameter, typed: str) -> list[str]:
    db = Path(context.params.get("db") or DEFAULT_PATH)
    try:
        with waiting(0), open_workspace(db, to_write=False) as sql:
            names = [run.name for run in all_runs(sql)]
    except RobustSQLError:
        return []
    return [name for name in names if name.startswith(typed) and name.isprintable()]
