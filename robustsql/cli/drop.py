"""The `drop` command."""

from pathlib import Path

import click

from robustsql.cli.output import say, suggest
from robustsql.cli.shared import complete_run, db_option
from robustsql.errors import RobustSQLError
from robustsql.workspace.removal import remove_runs

ALL_FINISHED = "Every run has finished, so there is nothing to remove."


@click.command()
@click.argument("names", nargs=-1, metavar="[RUN]...", shell_complete=complete_run)
@click.option("--unfinished", is_flag=True, help="Remove every run that failed or was stopped.")
@click.option(
    "--keep",
    type=click.IntRange(1),
    metavar="N",
    help="Remove all but the newest N finished runs of each command.",
)
@db_option
def drop(names: tuple[str, ...], unfinished: bool, keep: int | None, db: Path) -> None:
    """Remove runs from the workspace, and free their space.

    \b
    Example:
      robustsql drop mine_1 mine_2
      robustsql drop --keep 30
    """
    if not (names or unfinished or keep):
        raise RobustSQLError(
            "Name the runs to remove, or give --unfinished or --keep. See robustsql runs."
        )
    removal = remove_runs(db, names, unfinished, keep)
    before, after = removal.bytes_before / 1e6, removal.bytes_after / 1e6
    if not removal.runs:
        say("No run is that old, so there is nothing to remove." if keep else ALL_FINISHED)
    elif after < before:
        say(f"Removed {', '.join(removal.runs)}. {db} went from {before:,.1f} to {after:,.1f} MB.")
    else:
        say(f"Removed {', '.join(removal.runs)}. Later runs will reuse the space in {db}.")
    for folder in removal.folders:
        say(f"The files that Spark wrote were not removed: {folder}")
    say("\nTo see what is left:")
    suggest(db, "runs")
