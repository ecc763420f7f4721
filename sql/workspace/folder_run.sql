-- The name and the format of the run in a folder, and its tables with their meanings.
{% from "macros/files.sql" import parquet_files %}
with tables as (
    select table_name, arg_min(description, position) as description
    from {{ parquet_files(robustsql_steps) }}
    where storage = 'table'
    group by table_name
)

select run, format_version, (select list([table_name, description]) from tables) as tables
from {{ parquet_files(robustsql_run) }}
