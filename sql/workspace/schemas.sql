-- One row per name in use, with the status of its run: null for a schema of the user's own.
with names as (
    select lower(schema_name) as name from duckdb_schemas()
    where database_name = 'workspace'
    union
    select lower(run) as name from _robustsql.runs
)

select names.name, runs.status
from names
left join _robustsql.runs as runs on names.name = lower(runs.run)
