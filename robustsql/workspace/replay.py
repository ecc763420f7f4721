"""Repeats a run's statements: as a script for plain DuckDB, or in memory to time one's plan."""

import re
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

import duckdb

from robustsql.engine import Executor, Name, Step, Table, UserSQL, templates
from robustsql.engine.executor import first_steps
from robustsql.engine.session import Session
from robustsql.errors import RobustSQLError, StepError, unknown

PASSING_INPUT = (
    "The run read a DataFrame or a converted copy of its input, which is gone. A run on a "
    "database, a Parquet file or a plain text file can be repeated."
)

_LITERAL = re.compile(r"'[^']*'")
_USE = re.compile(r'use ".*"')
# Output is checked in a draft folder, and then moved out of it.
_DRAFT_FOLDER = re.compile(r"(?<=['/])\.robustsql-\w{8}/")
_PASSING_INPUT = re.compile(r'\.spill-[0-9a-f]{8}-|"temp"\."main"\."frame_\d+"')


def script(db: Path, run: str, steps: Sequence[Step], then: str = "") -> str:
    """SQL that makes the run's tables again, in a schema of its name. It writes no file.

    It also attaches what `then`, a statement that is to follow it, needs.
    """
    statements = list(_statements(steps))
    # The workspace may have been the source too.
    reads_workspace = '"workspace"' in then + "".join(str(each["sql"]) for each in statements)
    return templates.render(
        "workspace/script",
        {
            "schema": Name(run),
            "workspace": reads_workspace and db.resolve(),
            "steps": statements,
            "comments": [
                {"name": Name(name), "is_view": step.storage == "view", "text": step.description}
                for name, step in first_steps(list(steps)).items()
            ],
            "sizes": _kept_sizes(steps),
        },
    )


def reads_passing_input(steps: Sequence[Step]) -> bool:
    """Whether the run read a DataFrame or a converted copy, which no replay will find."""
    return any(_PASSING_INPUT.search(step.sql) for step in steps if step.table_name)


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
    if reads_passing_input(steps[:number]):
        raise RobustSQLError(f"There is no plan to show. {PASSING_INPUT}")
    earlier, statement = steps[: number - 1], step.sql
    if step.rows is None:
        # A view is planned only when it is read.
        view = Table((run,) if step.storage == "view" else (), step.table_name)
        earlier, statement = steps[:number], templates.render("workspace/all_rows", {"rows": view})
    with tempfile.TemporaryDirectory() as folder, closing(Session(Path(folder))) as session:
        try:
            session.run("workspace/script", script(db, run, earlier, statement), lambda _: None)
            plan: str = Executor(session).row(
                "workspace/explain", statement=UserSQL(statement), is_timed=True
            )[1]
        except StepError as error:
            raise RobustSQLError(
                f"The plan needs the run's input, where and as it was then. {error}"
            ) from error
    return plan


def _statements(steps: Sequence[Step]) -> Iterator[dict[str, object]]:
    is_in_source = False
    for number, step in enumerate(steps, start=1):
        if not _is_replayed(step):
            continue
        sql = _DRAFT_FOLDER.sub("", step.sql)
        if _USE.fullmatch(sql):
            # A --query runs between two of these. The second returns to the replay's own database.
            sql = templates.render("workspace/use_default", {}) if is_in_source else sql
            is_in_source = not is_in_source
        yield {"number": number, "template": step.template, "sql": UserSQL(ended(sql))}


def _kept_sizes(steps: Sequence[Step]) -> list[dict[str, object]]:
    sizes: Counter[str] = Counter()
    for step in steps:
        if step.table_name and step.storage == "table":
            sizes[step.table_name] += step.rows or 0
    return [{"name": Name(name), "rows": rows} for name, rows in sizes.items()]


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
