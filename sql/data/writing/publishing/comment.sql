select comment
from duckdb_tables()
where database_name = {{ database }} and schema_name = {{ schema }} and table_name = {{ name }}
