-- One row per setting that changes what the templates mean, and is not as DuckDB starts with it.
with expected (name, pattern) as (
    values
    ('preserve_insertion_order', 'true'),
    ('default_order', 'asc.*'),
    ('default_null_order', 'nulls_last'),
    ('default_collation', ''),
    ('integer_division', 'false')
)

select expected.name
from duckdb_settings() as settings
inner join expected on settings.name = expected.name
where not regexp_full_match(lower(settings.value), expected.pattern)
