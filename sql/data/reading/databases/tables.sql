-- One row per table or view of a database, or else of everything that the connection sees.
with relations as (
    select database_name, schema_name, table_name as name from duckdb_tables() where not internal
    union all
    select database_name, schema_name, view_name as name from duckdb_views() where not internal
)

select database_name, schema_name, name, (schema_name = {{ default_schema }}) as is_default
from relations
where
    schema_name not in ('information_schema', 'pg_catalog')
    and not regexp_full_match(name, 'sqlite_(sequence|stat\d)')
    {% if database %}
    and database_name = {{ database }}
    {% else %}
    and database_name in (current_database(), 'temp')
    {% endif %}
order by is_default desc, schema_name asc, name asc, database_name = 'temp' asc
