-- The share of the file that is free, and whether anything in it is not robustsql's.
{% from "macros/catalog.sql" import other_objects %}
with objects as (
    select database_name, schema_name from duckdb_schemas() where not internal
    union all
    select database_name, schema_name from duckdb_tables()
    union all
    select database_name, schema_name from duckdb_views() where not internal
),

own_objects as (
    select schema_name
    from objects
    where
        database_name = current_database()
        and schema_name != '_robustsql'
        and schema_name not in (select run from _robustsql.runs)
    union all
    select schema_name from ({{ other_objects() }}) as others
)

select
    free_blocks / greatest(total_blocks, 1) as free_share,
    exists(select 1 from own_objects) as has_own_objects
from pragma_database_size()
where database_name = current_database()
