-- One row per run, with its tables and views.
select runs.run, list(tables.table_name order by tables.table_name) as tables
from _robustsql.runs as runs
inner join information_schema.tables as tables on runs.run = tables.table_schema
where tables.table_catalog = current_database()
group by runs.run, runs.position
order by runs.position
