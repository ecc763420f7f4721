"""The command line. It only parses and prints."""

from importlib import import_module

import click

from robustsql import __version__
from robustsql.errors import RobustSQLError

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
    "export": ("cli.export", "Write a run's table as CSV, JSON, Parquet or PMML."),
    "drop": ("cli.drop", "Remove runs from the workspace."),
}


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        from robustsql.cli.build import click_command

        found = getattr(import_module(f"robustsql.{COMMANDS[cmd_name][0]}"), cmd_name)
        return found if isinstance(found, click.Command) else click_command(found)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in COMMANDS.items()])

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except RobustSQLError as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="robustsql")
def main() -> None:
    """Association rules, recommender attack audits and rule hiding, in SQL on DuckDB."""
