-- One row per view of any attached database.
select lower(view_name) as name, sql
from duckdb_views()
where not internal and sql ilike 'create % as %' and ({{ with_temporary }} or not temporary)
