"""The `export` command."""

from typing import Any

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
    type=click.Path(),
    metavar="FILE|URL",
    help=f"The file to write, ending in {', '.join(exporting.SUFFIXES)}. With --as, a DuckDB "
    "file or a PostgreSQL URL.",
)
@click.option("--table", metavar="NAME", help="The table to write.  [default: the run's result]")
@click.option("--as", "as_", metavar="TABLE", help="Publish it as this table of the database.")
@click.option("--with-names", is_flag=True, help="Write the items' names beside their ids.")
@click.option("--replace", is_flag=True, help="Replace a file of the same name.")
@click.option("--allow-empty", is_flag=True, help="Let an empty result replace one with rows.")
@db_option
def export(run: str, as_: str | None, **options: Any) -> None:
    """Write a run's table as CSV, JSON, Parquet or PMML, or publish it to a database.

    \b
    Example:
      robustsql export --out rules.csv
      robustsql export mine_1 --table itemsets --out itemsets.parquet
      robustsql export --out postgresql://ann@db/shop --as recommendations
    """
    place = exporting.export(run, as_=as_, **options)
    say(f"Wrote {place}." if as_ is None else f"Published {as_} in {place}.")
