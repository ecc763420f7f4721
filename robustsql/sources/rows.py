"""Opens a source as a view of its rows."""

from pathlib import Path

from robustsql.engine import Executor, Name, Table
from robustsql.errors import RobustSQLError, unknown
from robustsql.sources.options import SourceOptions


def open_rows(sql: Executor, options: SourceOptions) -> Table:
    if not isinstance(options.source, str | Path):
        return sql.register("source_frame", options.source)
    path = Path(options.source)
    if not path.exists():
        raise RobustSQLError(f"There is no file {str(path)!r}.")
    if path.suffix == ".duckdb":
        sql.execute("sources/attach", path=path)
        return Table(("source",), options.table or "")
    return sql.scratch_view("sources/file_rows", path=path, layout=options.layout)


def column(sql: Executor, rows: Table, given: str | None, position: int) -> Name:
    names = list(sql.columns(rows))
    if given is None or given.isdigit():
        return Name(names[int(given or position) - 1])
    if given not in names:
        raise unknown("column", given, names)
    return Name(given)
