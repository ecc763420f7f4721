-- One row per table or view of a run, in the order in which they were made.
with relations as (
    select database_name, schema_name, table_name as name, comment from duckdb_tables()
    union all
    select database_name, schema_name, view_name as name, comment from duckdb_views()
),

first_steps as (
    select table_name, min(position) as position
    from _robustsql.steps
    where run = {{ run }} and storage != 'scratch'
    group by table_name
)

select relations.name, relations.comment
from relations
left join first_steps on relations.name = first_steps.table_name
where relations.database_name = current_database() and relations.schema_name = {{ run }}
order by first_steps.position, relations.name
