"""`robustsql demo`."""

import shlex
from pathlib import Path

import click

from robustsql.cli.output import print_run
from robustsql.commands.demo import FOLDER, SHOP_NAME, tour
from robustsql.options import flag_of


@click.command()
@click.option(
    "--folder",
    type=click.Path(path_type=Path),
    default=FOLDER,
    show_default=True,
    help="Where the shop's database goes.",
)
@click.option("--db", metavar="FILE", help="The workspace.  [default: robustsql.duckdb]")
def demo(folder: Path, db: str | None) -> None:
    """Build a small synthetic shop, then mine, audit and hide. Nothing is downloaded.

    \b
    Example:
      robustsql demo
    """
    shop = folder / SHOP_NAME
    for stop, run in tour(shop, db):
        flags = [word for name, value in stop.options.items() for word in (flag_of(name), value)]
        click.secho(stop.question, bold=True, err=True)
        click.echo(f"$ {_line(stop.command.__name__, str(shop), *flags)}", err=True)
        print_run(run, "table")
        click.echo(err=True)

    workspace = ("--db", db) if db else ()
    click.secho("Where to look next", bold=True, err=True)
    for words in (
        ("runs", *workspace),
        ("steps", "demo_mine", *workspace),
        ("sql", "select * from demo_mine.rules order by confidence desc", *workspace),
        ("recommend", str(shop), "--table", "ratings", "--user", "1", *workspace),
    ):
        click.echo(f"  {_line(*words)}", err=True)


def _line(*words: str) -> str:
    return shlex.join(["robustsql", *words])
