-- One row per run, oldest first.
select run, command, status, started_at, seconds, options, input_fingerprint, summary
from _robustsql.runs
order by position
