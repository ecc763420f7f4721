"""The `report` command."""

from pathlib import Path

import click

from robustsql.cli.output import write
from robustsql.cli.shared import complete_run, db_option
from robustsql.commands import report as reporting
from robustsql.workspace.records import LATEST


@click.command()
@click.argument("run", default=LATEST, shell_complete=complete_run)
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="The file to write.  [default: RUN.html]",
)
@click.option(
    "--charts",
    type=click.Path(path_type=Path),
    metavar="FOLDER",
    help="Also save each chart here, as SVG and PNG.",
)
@click.option("--replace", is_flag=True, help="Replace files of the same names.")
@db_option
def report(run: str, out: Path | None, charts: Path | None, replace: bool, db: Path) -> None:
    """Write a run's report as one HTML file that works offline, and print its path.

    \b
    Example:
      robustsql report
      robustsql report audit_1 --out audit.html --charts figures
    """
    write([f"{reporting.report(run, out=out, charts=charts, replace=replace, db=db)}\n"])
