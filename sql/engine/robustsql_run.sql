-- One row: the run, as the catalog records it.
select runs.* exclude (position), formats.version as format_version
from _robustsql.runs as runs
cross join _robustsql.format as formats
where runs.run = {{ run }}
