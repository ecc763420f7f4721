-- One row per statement of the run.
select * from _robustsql.steps where run = {{ run }}
