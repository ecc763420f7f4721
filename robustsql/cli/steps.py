"""The `steps` command."""

from pathlib import Path

import click

from robustsql.cli.output import print_plan, print_rows, say, suggest, write
from robustsql.cli.shared import complete_run, db_option, format_option
from robustsql.engine import Executor, Step
from robustsql.errors import RobustSQLError
from robustsql.workspace import replay
from robustsql.workspace.connect import open_workspace
from robustsql.workspace.records import LATEST, RunRecord, find_run, steps_of
from robustsql.workspace.tables import table_names


@click.command()
@click.argument("run", default=LATEST, shell_complete=complete_run)
@click.option("--all", "with_scratch", is_flag=True, help="List the scratch tables too.")
@click.option("--sql", "sql_of", metavar="TABLE", help="Show the SQL of a table or step number.")
@click.option("--plan", "plan_of", metavar="TABLE", help="Run up to it again, and show its plan.")
@click.option("--script", is_flag=True, help="Print the run as a script for plain DuckDB.")
@db_option
@format_option
def steps(
    run: str,
    with_scratch: bool,
    sql_of: str | None,
    plan_of: str | None,
    script: bool,
    db: Path,
    format: str,
) -> None:
    """List a run's tables with their meaning, rows and time, or show the SQL behind them.

    \b
    Example:
      robustsql steps
      robustsql steps mine_1 --sql rules
    """
    if sum(map(bool, (sql_of, plan_of, script))) > 1:
        raise RobustSQLError("Give only one of --sql, --plan and --script.")
    with open_workspace(db, to_write=False) as sql:
        record = find_run(sql, run)
        if record.status != "finished":
            say(f"The run {record.name} did not finish. {record.summary.finding}")
        if record.summary.folder and (plan_of or script):
            raise RobustSQLError(
                "--plan and --script repeat a run in DuckDB. For Spark, use --sql."
            )
        recorded = steps_of(sql, record.name)
        if not recorded:
            tables = ", ".join(table_names(sql, record.name)) or "none"
            raise RobustSQLError(f"Its steps were not saved. Its tables so far: {tables}.")
        if not (sql_of or plan_of or script):
            _list_tables(sql, db, record, with_scratch, format)
    if sql_of:
        write([_statements(recorded, sql_of)])
    elif plan_of:
        number = replay.step_number(recorded, plan_of)
        print_plan(replay.timed_plan(db, record.name, recorded, number))
    elif script:
        write([replay.script(db, record.name, recorded), "\n"])
        if replay.reads_passing_input(recorded):
            say(f"This script will not run as it is. {replay.PASSING_INPUT}")


def _list_tables(
    sql: Executor, db: Path, record: RunRecord, with_scratch: bool, format: str
) -> None:
    tables = sql.scratch_view(
        "workspace/table_list",
        run=record.name,
        with_scratch=with_scratch,
        is_brief=format == "table",
    )
    print_rows(sql, tables, format)
    if table := record.summary.table:
        say("\nTo see how a table was made, or to query it:")
        suggest(db, "steps", record.name, "--sql", table)
        suggest(db, "sql", f"from {table}", "--run", record.name)


def _statements(recorded: list[Step], wanted: str) -> str:
    """A table may be the work of many statements. Each distinct one is shown."""
    step = recorded[replay.step_number(recorded, wanted) - 1]
    chosen = [each for each in recorded if each.table_name == wanted] or [step]
    return "\n".join(dict.fromkeys(f"{replay.ended(each.sql)}\n" for each in chosen))
