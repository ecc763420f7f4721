"""The command line. It only parses and prints."""

import atexit
import gc
from difflib import get_close_matches
from importlib import import_module
from typing import TYPE_CHECKING, Any

import click

from robustsql import __version__
from robustsql.errors import RobustSQLError

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

# What a shell gives a program that Ctrl-C ended.
INTERRUPTED_STATUS = 130

# Each command's module and summary. A module is imported only when its command runs.
COMMANDS = {
    "demo": ("cli.demo", "Build a small shop, then mine, audit and hide."),
    "mine": ("commands.mine", "Find frequent itemsets and association rules."),
    "recommend": ("commands.recommend", "Recommend items to users, and say why."),
    "evaluate": ("commands.evaluate", "Measure recommenders on held-out ratings."),
    "audit": ("commands.audit", "Measure how far fake profiles bend recommendations."),
    "inject": ("commands.inject", "Write ratings with labelled fake profiles in them."),
    "exposure": ("commands.exposure", "Rank items by how few fake profiles could push them."),
    "detect": ("commands.detect", "Find the accounts that look fake."),
    "hide": ("commands.hide", "Sanitize data so that chosen rules cannot be mined."),
    "run": ("cli.run", "Run a command whose options are in a TOML file."),
    "reproduce": ("commands.reproduce", "Repeat the experiments of one of the two papers."),
    "generate": ("commands.generate", "Make synthetic baskets or ratings."),
    "fetch": ("cli.fetch", "Download a MovieLens data set."),
    "runs": ("cli.runs", "List or compare the runs of a workspace."),
    "steps": ("cli.steps", "List a run's tables, and show the SQL behind them."),
    "sql": ("cli.sql", "Query the workspace."),
    "report": ("cli.report", "Write a run's report as one HTML file."),
    "export": ("cli.export", "Write a run's table to a file or a database."),
    "attach": ("cli.attach", "Add a run that Spark wrote to the workspace."),
    "drop": ("cli.drop", "Remove runs from the workspace."),
}


class LazyGroup(click.Group):
    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        """Run as a program. Collecting among imports and at exit costs a short one a tenth."""
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
        return super().__call__(*args, **kwargs)

    def main(self, *args: Any, **kwargs: Any) -> Any:
        """On Windows, click would expand a quoted pattern of files, or the * of a query."""
        return super().main(*args, **{**kwargs, "windows_expand_args": False})

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        found = getattr(import_module(f"robustsql.{COMMANDS[cmd_name][0]}"), cmd_name)
        if isinstance(found, click.Command):
            return found
        from robustsql.cli.build import click_command

        return click_command(found)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in COMMANDS.items()])

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and not args[0].startswith("-") and not ctx.resilient_parsing:
            nearest = get_close_matches(args[0].lower(), COMMANDS, n=1)
            hint = f" Did you mean {nearest[0]!r}?" if nearest else ""
            ctx.fail(f"There is no command {args[0]!r}.{hint}")
        return super().resolve_command(ctx, args)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list["CompletionItem"]:
        from click.shell_completion import CompletionItem

        # Click's own way would import every command, for its summary.
        commands = [
            CompletionItem(name, help=summary)
            for name, (_, summary) in COMMANDS.items()
            if name.startswith(incomplete)
        ]
        return commands + click.Command.shell_complete(self, ctx, incomplete)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            click.echo("\nStopped. Earlier runs are whole.", err=True)
            ctx.exit(INTERRUPTED_STATUS)
        except BrokenPipeError:
            raise
        except (RobustSQLError, OSError) as error:
            from robustsql.cli.layout import error_text

            raise click.ClickException(error_text(error)) from error


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="robustsql")
def main() -> None:
    """Association rules, recommender attack audits and rule hiding, in SQL on DuckDB.

    \b
    Example:
      robustsql demo
      robustsql mine shop.duckdb --table order_lines --min-support 0.5%
    """
