"""Builds a click command from a command's declared options."""

from typing import Any

import click
from click.shell_completion import CompletionItem

from robustsql.cli.layout import shell_lines
from robustsql.cli.output import print_run
from robustsql.commands.base import Command, RunOptions
from robustsql.options import PATH, SWITCH, Kind, Option, flag_of, options_of

EXAMPLE_WIDTH = 76
WIDEST_METAVAR = 24


def click_command(command: Command[...]) -> click.Command:
    def callback(**given: object) -> None:
        execute_and_print(command, command.validated(**given))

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
        help=_help_text(command.__doc__ or ""),
    )


def _help_text(docstring: str) -> str:
    """Click wraps prose, and leaves examples alone: those are continued as in a shell."""
    prose, heading, examples = docstring.partition("\n\nExample")
    lines = [
        shell_lines(line, EXAMPLE_WIDTH)
        if len(line) > EXAMPLE_WIDTH and line.startswith("  robustsql")
        else line
        for line in examples.split("\n")
    ]
    return prose + heading.replace("Example", "\b\nExample") + "\n".join(lines)


def execute_and_print(command: Command[...], options: RunOptions) -> None:
    run = command.execute(options)
    print_run(run, options.format)
    click.get_current_context().exit(run.summary.exit_status)


def click_option(declared: Option[Any]) -> click.Option:
    """Values pass through as typed, so that the CLI and Python share one validation."""
    flag = flag_of(declared.name)
    if declared.kind is SWITCH:
        flags = f"{flag}/--no-{flag[2:]}" if declared.default is not False else flag
        return click.Option([flags], is_flag=True, default=declared.default, help=declared.help)
    defaults = declared.default if isinstance(declared.default, tuple) else [declared.default]
    shown = ", ".join(str(each) for each in defaults if each is not None)
    remarks = ["repeatable"] * declared.is_repeatable + [f"default: {shown}"] * bool(shown)
    metavar = declared.kind.metavar
    if len(metavar) > WIDEST_METAVAR and declared.kind.choices:
        metavar, remarks = "NAME", [declared.kind.expected, *remarks]
    return click.Option(
        [flag],
        multiple=declared.is_repeatable,
        metavar=metavar,
        help=declared.help + (f"  [{'; '.join(remarks)}]" if remarks else ""),
        shell_complete=lambda _context, _option, typed: _completions(declared.kind, typed),
    )


def _completions(kind: Kind[Any], typed: str) -> list[CompletionItem]:
    if kind.metavar == PATH.metavar:
        return [CompletionItem(typed, type="file")]
    return [CompletionItem(choice) for choice in kind.choices if choice.startswith(typed)]
