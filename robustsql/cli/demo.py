"""`robustsql demo`."""

from pathlib import Path

import click

from robustsql.cli.output import print_run, say, suggest
from robustsql.cli.shared import wait_option
from robustsql.commands.demo import FOLDER, SHOP_NAME, tour, write_reports
from robustsql.options import flag_of


@click.command()
@click.option(
    "--folder",
    type=click.Path(path_type=Path),
    default=FOLDER,
    show_default=True,
    help="Where the shop's database and the reports go.",
)
@click.option("--db", metavar="FILE", help="The workspace.  [default: robustsql.duckdb]")
@wait_option
def demo(folder: Path, db: str | None) -> None:
    """Build a small synthetic shop, then mine, audit and hide. Nothing is downloaded.

    \b
    Example:
      robustsql demo
    """
    shop = folder / SHOP_NAME
    runs = []
    for stop, run in tour(shop, db):
        runs.append(run)
        flags = [word for name, value in stop.options.items() for word in (flag_of(name), value)]
        say(f"== {stop.question} ==")
        suggest(run.db, stop.command.__name__, str(shop), *flags)
        say("")
        print_run(run, "table")
        say("")

    say("== Where to look next ==")
    suggest(run.db, "runs")
    suggest(run.db, "sql", "select * from demo_mine.rules order by confidence desc")
    suggest(run.db, "recommend", str(shop), "--table", "ratings", "--user", "1")
    say("\n== Reports to open in a browser ==")
    for path in write_reports(runs, folder):
        say(f"  {path}")
