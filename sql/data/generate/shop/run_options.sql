select command, options
from _robustsql.runs
where lower(run) = {{ run }}
