"""Repeats a run's statements: as a script for plain DuckDB, or in memory to time one's plan."""

import re
import tempfile
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import duckdb

from robustsql.engine import Executor, Name, Step, Table, UserSQL, templates
from robustsql.engine.session import Session
from robustsql.errors import RobustSQLError, StepError, unknown
from robustsql.workspace.catalog import first_steps

_READS_WORKSPACE = re.compile(r'\bworkspace"?\.')
_LITERAL = re.compile(r"'[^']*'")


def script(db: Path, run: str, steps: Sequence[Step], *later: Step) -> str:
    """SQL that makes the run's tables again, in a schema of its name. It writes no file.

    The script also attaches what the `later` steps need.
    """
    # So it is when the source was the workspace itself, or when the run resumed another.
    reads_workspace = any(_READS_WORKSPACE.search(step.sql) for step in (*steps, *later))
    return templates.render(
        "workspace/script",
        {
            "schema": Name(run),
            "workspace": reads_workspace and db.resolve(),
            "steps": [
                {"number": number, "template": step.template, "sql": UserSQL(ended(step.sql))}
                for number, step in enumerate(steps, start=1)
                if _is_replayed(step)
            ],
            "comments": [
                {"name": Name(name), "is_view": step.storage == "view", "text": step.description}
                for name, step in first_steps(list(steps)).items()
            ],
        },
    )


def step_number(steps: Sequence[Step], wanted: str) -> int:
    """The step of this number, or the first that made a table of this name."""
    if wanted.isascii() and wanted.isdigit() and len(wanted) < 10:
        if 1 <= int(wanted) <= len(steps):
            return int(wanted)
        raise RobustSQLError(f"There is no step {wanted}. The run has {len(steps):,}.")
    names = [step.table_name for step in steps]
    if wanted not in names:
        raise unknown("table", wanted, filter(None, names))
    return names.index(wanted) + 1


def timed_plan(db: Path, run: str, steps: Sequence[Step], number: int) -> str:
    """The step's plan with its real rows and times. The steps before it are run again for it."""
    step = steps[number - 1]
    if not step.table_name:
        raise RobustSQLError(f"Step {number} makes no table, so it has no plan worth showing.")
    earlier, statement = steps[: number - 1], step.sql
    if step.rows is None:
        # A view is planned only when it is read.
        view = Table((run,) if step.storage == "view" else (), step.table_name)
        earlier, statement = steps[:number], templates.render("workspace/all_rows", {"rows": view})
    with tempfile.TemporaryDirectory() as folder, closing(Session(Path(folder))) as session:
        try:
            session.run("workspace/script", script(db, run, earlier, step), lambda _: None)
            plan: str = Executor(session).row(
                "workspace/explain", statement=UserSQL(statement), is_timed=True
            )[1]
        except StepError as error:
            raise RobustSQLError(
                f"The plan needs the run's input, where and as it was then. {error}"
            ) from error
    return plan


def _is_replayed(step: Step) -> bool:
    """Figures that the driver fetched are in the later statements already."""
    if step.table_name:
        return True
    try:
        statements = duckdb.extract_statements(step.sql)
    except duckdb.Error:
        return False
    only_reads = all(each.type == duckdb.StatementType.SELECT for each in statements)
    return not only_reads and not any(map(_writes_a_file, statements))


def _writes_a_file(statement: duckdb.Statement) -> bool:
    if statement.type == duckdb.StatementType.ATTACH:
        return "read_only" not in _LITERAL.sub("", statement.query)
    return statement.type == duckdb.StatementType.COPY


def ended(statement: str) -> str:
    """The statement with its semicolon, clear of any comment on its last line."""
    if statement.endswith(";"):
        return statement
    return statement + ("\n;" if "--" in statement.rpartition("\n")[2] else ";")
