select name from duckdb_settings()
