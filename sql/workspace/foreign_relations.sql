-- One row per table or view in a finished run's schema that none of its steps made.
select table_name
from information_schema.tables
where
    table_catalog = 'workspace'
    and table_schema = {{ run }}
    and table_schema in (select run from _robustsql.runs where status = 'finished')
    and table_name not in (
        select table_name from _robustsql.steps
        where run = {{ run }} and storage != 'scratch'
    )
order by table_name
