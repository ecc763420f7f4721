"""Accepts a query that the user wrote only if it cannot write."""

import re

import duckdb

from robustsql.engine.session import check_encodable
from robustsql.engine.values import UserSQL
from robustsql.errors import RobustSQLError

# Functions that a SELECT may call, and that write to a database or a file.
_WRITING_FUNCTION = re.compile(
    r"\"?(nextval|setval|(force_)?checkpoint|enable_(logging|profiling)"
    r'|json_execute_serialized_sql|(postgres|mysql)_execute)"?\s*\(',
    re.IGNORECASE,
)
_ONLY_READING = "The query must be one SELECT: robustsql never changes your data."


def checked_query(connection: duckdb.DuckDBPyConnection, query: str) -> UserSQL:
    """The query as a subquery, the one place where DuckDB lets no INSERT or COPY hide in a CTE."""
    check_encodable(query)
    try:
        connection.extract_statements(query)
    except duckdb.Error as error:
        raise RobustSQLError(str(error).splitlines()[0]) from error
    # The tokenizer counts bytes.
    text = query.encode()
    starts = [start for start, kind in duckdb.tokenize(query) if kind != duckdb.token_type.comment]
    while starts and text[starts[-1] :].startswith(b";"):
        text = text[: starts.pop()]
    if any(_WRITING_FUNCTION.match(text[at : at + 80].decode(errors="ignore")) for at in starts):
        raise RobustSQLError(_ONLY_READING)
    # The line break ends a trailing comment.
    subquery = f"select * from (\n{text.decode().strip()}\n)"
    try:
        connection.extract_statements(subquery)
    except duckdb.Error:
        raise RobustSQLError(_ONLY_READING) from None
    return UserSQL(subquery)
