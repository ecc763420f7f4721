-- One row per name in use, with the status of its run: null for a schema of the user's own.
with schemas as (
    select schema_name from duckdb_schemas()
    where database_name = current_database()
)

select coalesce(runs.run, schemas.schema_name) as name, runs.status
from schemas
full join _robustsql.runs as runs on schemas.schema_name = runs.run
