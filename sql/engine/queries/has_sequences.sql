select count(*) > 0 as has_sequences from duckdb_sequences()
