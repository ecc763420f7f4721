-- One row per table of the workspace, outside these runs.
select schema_name, table_name
from duckdb_tables()
where database_name = current_database() and not list_contains({{ runs }}, schema_name)
