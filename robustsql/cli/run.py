"""The `run` command."""

from pathlib import Path

import click

from robustsql.cli.build import click_option, execute_and_print
from robustsql.cli.output import say
from robustsql.commands.base import RunOptions
from robustsql.commands.run import read_run_file
from robustsql.options import options_of


@click.command(params=[click_option(each) for each in options_of(RunOptions)])
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--check", is_flag=True, help="Only check the file.")
def run(file: Path, check: bool, **flags: object) -> None:
    """Run a command whose options are in a TOML file. Flags take the place of the file's values.

    The file gives `command`, `source` and any of that command's options. A path in it is relative
    to the file.

    \b
    Example:
      robustsql run examples/mine.toml
    """
    overrides = {name: value for name, value in flags.items() if value not in (None, False)}
    command, options = read_run_file(file, overrides)
    if check:
        say(f"{file} holds valid options for {command.__name__}.")
    else:
        execute_and_print(command, options)
