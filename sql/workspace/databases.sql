select database_name from duckdb_databases()
