"""The `export` command."""

from pathlib import Path

import click

from robustsql.cli.output import say
from robustsql.cli.shared import complete_run, db_option
from robustsql.commands import export as exporting
from robustsql.workspace.records import LATEST


@click.command()
@click.argument("run", default=LATEST, shell_complete=complete_run)
@click.option(
    "--out",
    required=True,
    type=click.Path(path_type=Path),
    metavar="FILE",
    help=f"The file to write, ending in {', '.join(exporting.SUFFIXES)}.",
)
@click.option("--table", metavar="NAME", help="The table to write.  [default: the run's result]")
@click.option("--with-names", is_flag=True, help="Write the items' names in place of their ids.")
@click.option("--replace", is_flag=True, help="Replace a file of the same name.")
@db_option
def export(
    run: str, out: Path, table: str | None, with_names: bool, replace: bool, db: Path
) -> None:
    """Write a run's table as CSV, JSON or Parquet, or its rules as PMML.

    \b
    Example:
      robustsql export --out rules.csv
      robustsql export mine_1 --table itemsets --out itemsets.parquet
    """
    path = exporting.export(
        run, out=out, table=table, with_names=with_names, replace=replace, db=db
    )
    say(f"Wrote {path}.")
