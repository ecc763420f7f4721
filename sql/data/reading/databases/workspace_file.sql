select path from duckdb_databases() where database_name = 'workspace' and path is not null
