"""`robustsql fetch`."""

import click

from robustsql.commands import fetch as fetching


@click.command()
@click.argument("name", metavar="|".join(fetching.DATA_SETS))
@click.option(
    "--source",
    metavar="PATH|URL",
    help="Take the data set's zip file or unpacked folder from here, not from GroupLens.",
)
@click.option("--cache", metavar="FOLDER", help="Where it is kept.  [default: ~/.cache/robustsql]")
def fetch(name: str, source: str | None, cache: str | None) -> None:
    """Download a MovieLens data set once, check it, and print the path of its ratings.

    \b
    Example:
      robustsql audit "$(robustsql fetch ml-100k)"
    """
    ratings = fetching.fetch(name, source=source, cache=cache)
    data_set = fetching.DATA_SETS[name]
    click.echo(data_set.terms, err=True)
    if (readme := ratings.with_name(data_set.readme_file)).exists():
        click.echo(f"The full terms are in {readme}.", err=True)
    click.echo(ratings)
