"""The guard on users' SQL sees every macro that a query may reach."""

import duckdb
import pytest

from robustsql import RobustSQLError
from robustsql.engine.queries import checked_query


@pytest.mark.parametrize(
    ("macro", "query"), [("current_role()", "select current_role"), ('"+"(a, b)', "select 1 + 2")]
)
def test_a_macro_that_is_called_without_brackets_may_not_write(macro, query):
    with duckdb.connect() as connection:
        connection.execute("create sequence numbers")
        connection.execute(f"create macro {macro} as nextval('numbers')")
        with pytest.raises(RobustSQLError, match="only read"):
            checked_query(connection, query)
