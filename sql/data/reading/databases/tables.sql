-- One row per table or view of a database, or else of everything that the connection sees.
--
-- A bare name stands for the first table of that name along the search path.
with relations as (
    select database_name, schema_name, table_name as name from duckdb_tables() where not internal
    union all
    select database_name, schema_name, view_name as name from duckdb_views() where not internal
),

placed as (
    select
        *,
        {% if database %}
        list_position({{ search_path }}, schema_name)
        {% else %}
        if(
            database_name = 'temp',
            0,
            list_position(current_schemas(false) || ['main'], schema_name)
        )
        {% endif %}
            as place
    from relations
    where
        schema_name not in ('information_schema', 'pg_catalog')
        and not regexp_full_match(name, 'sqlite_(sequence|stat\d)')
        {% if database %}
        and database_name = {{ database }}
        {% else %}
        and database_name in (current_database(), 'temp')
        {% endif %}
)

select
    database_name,
    schema_name,
    name,
    coalesce(schema_name = arg_min(schema_name, place) over (partition by name), false)
        as is_default
from placed
order by is_default desc, schema_name asc, name asc, database_name = 'temp' asc
