(select list(path) from duckdb_databases() where path is not null)  -- noqa: CV07
