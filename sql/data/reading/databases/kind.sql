select type from duckdb_databases() where database_name = {{ database }}
