-- For PostgreSQL. One row per schema of the search path, in order.
select cast(unnest(current_schemas(false)) as text) as name
