"""Reads what the catalog says of runs and their steps."""

import json
from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any

from robustsql.engine import Executor, Step
from robustsql.errors import RobustSQLError, unknown

LATEST = "latest"
STOPPED = "It was stopped before the end."


@dataclass(frozen=True)
class Summary:
    """What a run found, in plain words, and which of its tables holds the answer."""

    finding: str
    table: str | None = None
    # The columns worth a terminal's width, and the order of the rows there; "-" is descending.
    columns: tuple[str, ...] = ()
    order: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    # Not 0 when the run finished but missed what the user asked it to ensure.
    exit_status: int = 0
    # The files that the run read, which no later export or report may replace.
    input_files: tuple[str, ...] = ()
    # Where the tables are, if Spark made them. The workspace then holds only views of them.
    folder: str | None = None

    def order_of(self, table: str) -> tuple[str, ...]:
        """Only the table that holds the answer has an order of its own."""
        return self.order if table == self.table else ()


@dataclass(frozen=True)
class RunRecord:
    """A row of the catalog. The status is finished, failed or interrupted; the time is in UTC."""

    name: str
    command: str
    status: str
    started_at: datetime
    seconds: float | None
    options: dict[str, Any]
    fingerprint: str | None
    summary: Summary


def all_runs(sql: Executor) -> list[RunRecord]:
    """Oldest first."""
    return [_record(*row) for row in sql.rows("workspace/runs")]


def find_run(sql: Executor, name: str = LATEST) -> RunRecord:
    """The run of this name, in any case. `latest` is the newest that finished."""
    runs = all_runs(sql)
    if folded(name) == LATEST:
        if finished := [run for run in runs if run.status == "finished"]:
            return finished[-1]
        raise RobustSQLError("No run has finished, so none is latest. See robustsql runs.")
    for run in runs:
        if folded(run.name) == folded(name):
            return run
    raise unknown("run", name, [run.name for run in reversed(runs)])


def steps_of(sql: Executor, run: str) -> list[Step]:
    return [Step(*row) for row in sql.rows("workspace/steps", run=run)]


def folded(name: str) -> str:
    """DuckDB ignores the case of a name's ASCII letters, and of no others."""
    return "".join(letter.lower() if letter.isascii() else letter for letter in name)


def _record(
    name: str,
    command: str,
    status: str,
    started_at: datetime,
    seconds: float | None,
    options: str,
    fingerprint: str | None,
    summary: str | None,
) -> RunRecord:
    saved = json.loads(summary) if summary else {"finding": STOPPED}
    known: dict[str, Any] = {
        field.name: tuple(value) if isinstance(value := saved[field.name], list) else value
        for field in fields(Summary)
        if field.name in saved
    }
    return RunRecord(
        name,
        command,
        status,
        started_at,
        seconds,
        json.loads(options),
        fingerprint,
        Summary(**known),
    )
