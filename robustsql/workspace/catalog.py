"""Records the life of a run. Whatever stops it, only a whole run is marked as finished."""

import json
import platform
from collections.abc import Mapping
from dataclasses import asdict
from itertools import count

import duckdb

from robustsql import __version__
from robustsql.engine import Executor, Name
from robustsql.errors import RobustSQLError
from robustsql.workspace.run import Summary

# Names that DuckDB or a session already gives to a database or a schema.
RESERVED_NAMES = frozenset(
    "_robustsql information_schema latest main memory pg_catalog scratch source system temp "  # noqa: SIM905
    "workspace".split()
)
# Options that change where a run is kept, how fast it goes or how it prints, but not its answer.
INCIDENTAL_OPTIONS = frozenset(
    {"db", "format", "keep_all", "memory_limit", "out", "replace", "run", "source", "threads"}
)


def start_run(
    sql: Executor,
    command: str,
    options: Mapping[str, object],
    wanted_name: str | None,
    may_replace: bool,
) -> str:
    """Make the run's schema and return its name.

    A run that replaces another works under a name of its own until it has finished.
    """
    statuses = dict(sql.rows("workspace/schemas"))
    if wanted_name is not None:
        _check_name(wanted_name, statuses, may_replace)
    if wanted_name is None or wanted_name.lower() in statuses:
        numbered = (f"{command}_{number}" for number in count(1))
        name = next(each for each in numbered if each not in statuses)
    else:
        name = wanted_name
    versions = {
        "robustsql": __version__,
        "duckdb": duckdb.__version__,
        "python": platform.python_version(),
    }
    sql.execute(
        "workspace/start_run",
        name=name,
        schema=Name(name),
        command=command,
        options=json.dumps(options),
        seed=options["seed"],
        versions=json.dumps(versions),
    )
    return name


def _check_name(name: str, statuses: Mapping[str, str | None], may_replace: bool) -> None:
    if name.lower() in RESERVED_NAMES:
        raise RobustSQLError(f"The name {name!r} is reserved. Choose another --run.")
    status = statuses.get(name.lower(), "free")
    if status is None:
        raise RobustSQLError(f"The schema {name!r} is not robustsql's. Choose another --run.")
    if status == "finished" and not may_replace:
        raise RobustSQLError(f"The run {name!r} exists. Choose another --run, or add --replace.")


def unfinished_twin(sql: Executor) -> str | None:
    """The schema of the newest unfinished run with this run's command, options and input.

    Call it once the input is loaded: it saves the fingerprint, so that this run can be found in
    turn even if it is killed. The twin may have stopped before it made any given table.
    """
    # Bookkeeping is no step of the run.
    catalog = Executor(sql.session)
    catalog.execute("workspace/save_fingerprint", run=sql.schema, fingerprint=sql.fingerprint)
    peers = catalog.rows("workspace/unfinished_peers", run=sql.schema)
    return next((run for run, theirs, own in peers if _decisive(theirs) == _decisive(own)), None)


def _decisive(options: str) -> dict[str, object]:
    recorded = json.loads(options)
    return {name: value for name, value in recorded.items() if name not in INCIDENTAL_OPTIONS}


def end_run(sql: Executor, status: str, summary: Summary) -> None:
    steps = [{"position": at, **asdict(step)} for at, step in enumerate(sql.steps, start=1)]
    sql.execute(
        "workspace/end_run",
        name=sql.schema,
        status=status,
        summary=json.dumps(asdict(summary)),
        fingerprint=sql.fingerprint,
        steps=json.dumps(steps),
    )


def rename_run(sql: Executor, name: str) -> None:
    """Move a finished run to this name, and drop the run that had it, in one transaction."""
    relations = [
        {"name": Name(relation), "comment": comment, "view_query": _query_of(sql, definition)}
        for relation, comment, definition in sql.rows("workspace/relations", run=sql.schema)
    ]
    sql.execute(
        "workspace/rename_run",
        old_name=sql.schema,
        old_schema=Name(sql.schema),
        new_name=name,
        new_schema=Name(name),
        relations=relations,
        old_qualifier=f"{Name(sql.schema)}.",
        new_qualifier=f"{Name(name)}.",
    )


def _query_of(sql: Executor, view_definition: str | None) -> object:
    return view_definition and sql.checked_query(view_definition.partition(" AS ")[2])
