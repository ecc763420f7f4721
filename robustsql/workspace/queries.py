"""Runs the user's own queries on a workspace that is open for reading."""

import re

from robustsql.engine import Executor, Name, Table
from robustsql.errors import RobustSQLError, StepError
from robustsql.workspace.records import LATEST, find_run
from robustsql.workspace.tables import run_table, table_names


def query_result(sql: Executor, query: str, run: str | None = None) -> Table:
    """The query's rows. `latest.` names the newest finished run, and a bare name is in `run`."""
    checked = sql.checked_query(query)
    _set_names(sql, query, run)
    # The columns of a PIVOT depend on the data, and DuckDB allows that in no view.
    make = sql.scratch if re.search(r"\bpivot", query, re.IGNORECASE) else sql.scratch_view
    try:
        return make("workspace/user_query", "robustsql_result", query=checked)
    except StepError as error:
        if re.search("not allowed as CTE bodies|must be at the top level", str(error)):
            raise RobustSQLError("The query may only read: robustsql sql never writes.") from error
        raise


def query_plan(sql: Executor, query: str, run: str | None, is_timed: bool) -> str:
    checked = sql.checked_query(query)
    _set_names(sql, query, run)
    plan: str = sql.row("workspace/explain", statement=checked, is_timed=is_timed)[1]
    return plan


def _set_names(sql: Executor, query: str, run: str | None) -> None:
    if re.search(rf'\b{LATEST}"?\s*\.', query, re.IGNORECASE) and not _has_own_latest(sql):
        latest = find_run(sql).name
        tables = [
            {"name": Name(name), "rows": run_table(sql, latest, name)}
            for name in table_names(sql, latest)
        ]
        sql.execute("workspace/name_latest", tables=tables)
    if run is not None:
        schema = Name(find_run(sql, run).name)
        sql.execute("workspace/use_run", database=Name(sql.session.database), schema=schema)


def _has_own_latest(sql: Executor) -> bool:
    return any(name.lower() == LATEST for name, _ in sql.rows("workspace/schemas"))
