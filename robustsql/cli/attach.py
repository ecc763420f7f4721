"""The `attach` command."""

from pathlib import Path

import click

from robustsql.cli.output import say, suggest
from robustsql.cli.shared import db_option
from robustsql.engine.folders import Folder
from robustsql.workspace.folder_runs import attach_run


@click.command()
@click.argument("folder")
@click.option("--run", metavar="NAME", help="Call the run this, and not by its own name.")
@db_option
def attach(folder: str, run: str | None, db: Path) -> None:
    """Add a run that Spark wrote to this workspace, to query it or report on it.

    Its tables stay in the run's FOLDER, and Spark is not needed.

    \b
    Example:
      robustsql attach /lake/robustsql/mine_1-5f3a9c1e
    """
    name = attach_run(db, Folder.named(folder), run)
    say(f"Attached as the run {name}. To see its tables, or a report:")
    suggest(db, "steps", name)
    suggest(db, "report", name)
