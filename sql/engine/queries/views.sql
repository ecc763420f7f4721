-- The views of all attached databases: the name of each, its statement, and no parameters.
select list(row(lower(view_name), sql, null)) as definitions
from duckdb_views()
where not internal and sql ilike 'create % as %' and ({{ with_temporary }} or not temporary)
