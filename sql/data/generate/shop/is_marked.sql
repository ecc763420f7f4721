select count(*) = 2 as is_marked
from duckdb_tables()
where database_name = 'shop' and table_name in ('order_lines', 'ratings') and comment = {{ mark }}
