-- One row per statement of a run, in order.
select template, table_name, storage, description, sql, rows, seconds
from _robustsql.steps
where run = {{ run }}
order by position
