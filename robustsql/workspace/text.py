"""A table as CSV or JSON text, in pieces, so that it is never held whole."""

from collections.abc import Iterator

from robustsql.engine import Executor, Table
from robustsql.workspace.tables import typed_columns


def csv_text(sql: Executor, rows: Table) -> Iterator[str]:
    yield sql.value("workspace/csv_header", names=list(sql.columns(rows))) + "\n"
    for batch in sql.stream("workspace/csv_lines", rows=rows, columns=typed_columns(sql, rows)):
        # Readers skip an empty line, which is what a lone null would make.
        yield "".join((line or '""') + "\n" for (line,) in batch)


def json_text(sql: Executor, rows: Table) -> Iterator[str]:
    separator = "[\n"
    for batch in sql.stream("workspace/json_lines", rows=rows):
        yield separator + ",\n".join(line for (line,) in batch)
        separator = ",\n"
    yield "[]\n" if separator == "[\n" else "\n]\n"
