-- How a database spells this schema, and the table or view of this name in it, if it has one.
with relations as (
    select table_schema, table_name
    from information_schema.tables
    where table_catalog = {{ database }} and lower(table_name) = lower({{ name }})
)

select schemas.schema_name, relations.table_name
from duckdb_schemas() as schemas
left join relations on schemas.schema_name = relations.table_schema
where schemas.database_name = {{ database }} and lower(schemas.schema_name) = lower({{ schema }})
order by schemas.schema_name = {{ schema }} desc, relations.table_name = {{ name }} desc
