"""Records the life of a run. Whatever stops it, only a whole run is marked as finished."""

import json
import re
import sys
from collections.abc import Mapping
from dataclasses import replace

import duckdb

from robustsql import __version__
from robustsql.engine import Executor, Name, UserSQL
from robustsql.engine.executor import first_steps
from robustsql.errors import RobustSQLError
from robustsql.workspace.records import Summary, find_run, folded
from robustsql.workspace.tables import row_count, run_table, table_names, would_empty

# Names that DuckDB or a session already gives to a database or a schema.
RESERVED_NAMES = frozenset(
    "_robustsql information_schema latest main memory pg_catalog scratch source system temp "  # noqa: SIM905
    "workspace".split()
)
# Options that change where a run is kept, how fast it goes or how it prints, but not its answer.
INCIDENTAL_OPTIONS = frozenset(
    "allow_empty db format keep_all memory_limit out replace run source threads wait".split()  # noqa: SIM905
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
    in_use = _names_in_use(sql)
    if wanted_name is not None:
        _check_name(sql, wanted_name, in_use, may_replace)
    if wanted_name is None or folded(wanted_name) in in_use:
        numbered = (re.fullmatch(rf"{command}_([0-9]+)", each) for each in in_use)
        name = f"{command}_{max((int(each[1]) for each in numbered if each), default=0) + 1}"
    else:
        name = wanted_name
    versions = {
        "robustsql": __version__,
        "duckdb": duckdb.__version__,
        "python": sys.version.split()[0],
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


def _names_in_use(sql: Executor) -> dict[str, tuple[str, str | None]]:
    """The spelling and the run's status, by folded name. A user's own schema has no status."""
    return {folded(name): (name, status) for name, status in sql.rows("workspace/schemas")}


def _check_name(
    sql: Executor, name: str, in_use: Mapping[str, tuple[str, str | None]], may_replace: bool
) -> None:
    if folded(name) in (*RESERVED_NAMES, folded(sql.session.database)):
        raise RobustSQLError(f"The name {name!r} is reserved. Choose another --run.")
    if "\0" in name:
        raise RobustSQLError("A name cannot hold a NUL character. Choose another --run.")
    spelling, status = in_use.get(folded(name), (name, "free"))
    if status is None:
        raise RobustSQLError(f"The schema {name!r} is not robustsql's. Choose another --run.")
    if status == "finished" and not may_replace:
        raise RobustSQLError(f"The run {name!r} exists. Choose another --run, or add --replace.")
    if status != "free":
        check_all_ours(sql, [spelling])


def check_free(sql: Executor, name: str) -> None:
    in_use = _names_in_use(sql)
    if folded(name) in in_use:
        raise RobustSQLError(f"The workspace has a {name!r} already. Choose another --run.")
    _check_name(sql, name, in_use, may_replace=False)


def check_all_ours(sql: Executor, runs: list[str]) -> None:
    """Refuse to go on if dropping these runs would take something of the user's with them."""
    for run, name in sql.rows("workspace/foreign_objects", runs=runs):
        raise RobustSQLError(
            f"The run {run!r} holds {name!r}, which robustsql did not make and will not "
            "remove. Move or drop that in DuckDB first."
        )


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


def end_run(sql: Executor, status: str, summary: Summary) -> Summary:
    """Save the steps, the tables' comments and the outcome in one commit."""
    folder = sql.folder.path if sql.folder else None
    summary = replace(summary, notes=(*sql.notes, *summary.notes), folder=folder)
    steps = [{"position": at, **vars(step)} for at, step in enumerate(sql.steps, start=1)]
    sql.execute(
        "workspace/end_run",
        name=sql.schema,
        schema=Name(sql.schema),
        status=status,
        summary=json.dumps({**vars(summary), "made_columns": _made_columns(sql, status)}),
        fingerprint=sql.fingerprint,
        steps=json.dumps(steps),
        relations=_kept_relations(sql),
    )
    sql.is_recorded = True
    return summary


def _made_columns(sql: Executor, status: str) -> list[str] | None:
    """Saved with the summary, to tell them later from columns that the user has added."""
    if status != "finished":
        return None
    catalog = Executor(sql.session)
    tables = [name for name in first_steps(sql.steps) if name not in sql.view_queries]
    return [
        f"{name}.{column}"
        for name in tables
        for column in catalog.columns(run_table(catalog, sql.schema, name))
    ]


def check_not_emptied(sql: Executor, name: str, summary: Summary) -> None:
    """Refuse to let this run, if its result is empty, replace one whose result has rows."""
    catalog = Executor(sql.session)
    old = find_run(catalog, name)

    def has_rows(run: str, table: str | None) -> bool:
        is_there = table is not None and table in table_names(catalog, run)
        return is_there and row_count(catalog, run_table(catalog, run, table or "")) > 0

    if has_rows(old.name, old.summary.table) and not has_rows(sql.schema, summary.table):
        raise RobustSQLError(f"{summary.finding} {would_empty(f'the run {old.name!r}')}")


def rename_run(sql: Executor, name: str, summary: Summary) -> Summary:
    """Move a finished run to this name, and drop the run that had it, in one transaction."""

    def renamed(text: str) -> str:
        return re.sub(rf"\b{sql.schema}\b", lambda _: name, text)

    summary = replace(
        summary, finding=renamed(summary.finding), notes=tuple(map(renamed, summary.notes))
    )
    catalog = Executor(sql.session)
    replaced, _ = _names_in_use(catalog)[folded(name)]
    catalog.execute(
        "workspace/rename_run",
        replaced=replaced,
        old_name=sql.schema,
        old_schema=Name(sql.schema),
        new_name=name,
        new_schema=Name(name),
        relations=_kept_relations(sql),
        old_qualifier=f"{Name(sql.schema)}.",
        new_qualifier=f"{Name(name)}.",
        summary=json.dumps(vars(summary)),
    )
    return summary


def drop_runs(sql: Executor, names: list[str]) -> None:
    sql.execute("workspace/drop_runs", names=names, schemas=[Name(name) for name in names])


def _kept_relations(sql: Executor) -> list[dict[str, object]]:
    return [
        {
            "name": Name(name),
            "comment": step.description,
            "view_query": name in sql.view_queries and UserSQL(sql.view_queries[name]),
        }
        for name, step in first_steps(sql.steps).items()
    ]
