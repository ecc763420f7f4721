"""Builds a click command from a command's declared options."""

from typing import Any

import click

from robustsql.cli.output import print_run
from robustsql.commands.base import Command
from robustsql.options import SWITCH, Option, flag_of, options_of


def click_command(command: Command[...]) -> click.Command:
    def callback(**given: object) -> None:
        options = command.validated(**given)
        run = command.execute(options)
        print_run(run, options.format)
        click.get_current_context().exit(run.summary.exit_status)

    parameters = command.__signature__.parameters.values()
    arguments = [
        click.Argument([each.name], type=click.Path(), required=each.default is each.empty)
        for each in parameters
        if each.kind is each.POSITIONAL_OR_KEYWORD
    ]
    return click.Command(
        command.__name__,
        callback=callback,
        params=[*arguments, *map(click_option, options_of(command.options))],
        help=(command.__doc__ or "").replace("\n\nExample", "\n\n\b\nExample"),
    )


def click_option(declared: Option[Any]) -> click.Option:
    """Values pass through as typed, so that the CLI and Python share one validation."""
    flag = flag_of(declared.name)
    if declared.kind is SWITCH:
        flags = f"{flag}/--no-{flag[2:]}" if declared.default else flag
        return click.Option([flags], is_flag=True, default=declared.default, help=declared.help)
    defaults = declared.default if isinstance(declared.default, tuple) else [declared.default]
    shown = ", ".join(str(each) for each in defaults if each is not None)
    remarks = ["repeatable"] * declared.is_repeatable + [f"default: {shown}"] * bool(shown)
    return click.Option(
        [flag],
        multiple=declared.is_repeatable,
        metavar=declared.kind.metavar,
        help=declared.help + (f"  [{'; '.join(remarks)}]" if remarks else ""),
        shell_complete=lambda _context, _option, typed: [
            choice for choice in declared.kind.choices if choice.startswith(typed)
        ],
    )
