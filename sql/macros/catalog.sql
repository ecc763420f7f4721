{# One row per macro, sequence, type and index in the workspace. robustsql makes none. #}
{% macro other_objects() -%}
select schema_name, name
from (
    select database_name, schema_name, function_name as name from duckdb_functions()
    where not internal
    union all
    select database_name, schema_name, sequence_name as name from duckdb_sequences()
    union all
    select database_name, schema_name, type_name as name from duckdb_types() where not internal
    union all
    select database_name, schema_name, index_name as name from duckdb_indexes()
) as objects
where database_name = current_database()
{%- endmacro %}
