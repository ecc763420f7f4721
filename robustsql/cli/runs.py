"""The `runs` command."""

from pathlib import Path

import click

from robustsql.cli.output import print_rows, say, suggest
from robustsql.cli.shared import complete_run, db_option, format_option
from robustsql.errors import RobustSQLError
from robustsql.workspace.comparison import MATCHINGS, changes, side_by_side
from robustsql.workspace.connect import open_workspace
from robustsql.workspace.records import all_runs, find_run


@click.command()
@click.argument("names", nargs=-1, metavar="[RUN [OTHER_RUN]]", shell_complete=complete_run)
@click.option(
    "--table",
    type=click.Choice(list(MATCHINGS)),
    help="Compare this table of two runs row by row: shared, new or gone.",
)
@db_option
@format_option
def runs(names: tuple[str, ...], table: str | None, db: Path, format: str) -> None:
    """List the runs of a workspace, describe one, or compare two.

    \b
    Example:
      robustsql runs
      robustsql runs mine_1 latest
      robustsql runs mine_1 latest --table rules --format csv
    """
    if len(names) > 2:
        raise RobustSQLError("Name one run to describe it, or two to compare them.")
    if table and len(names) != 2:
        raise RobustSQLError("--table compares two runs. Name both, the earlier first.")
    with open_workspace(db, to_write=False) as sql:
        records = [find_run(sql, name) for name in names] or all_runs(sql)
        if table:
            rows = changes(sql, records[0].name, records[1].name, table)
        elif names:
            rows = side_by_side(sql, records)
        else:
            rows = sql.scratch_view("workspace/run_list", is_brief=format == "table")
        print_rows(sql, rows, format)
    if records:
        say("\nTo see a run's tables:")
        suggest(db, "steps", records[-1].name)
    else:
        say("\nThere are no runs. To make one:")
        suggest(db, "mine", "SOURCE")
