-- One row per function that has a side effect on what a text names.
select distinct function_name
from duckdb_functions()
where has_side_effects and parameter_types[1] = 'VARCHAR' and return_type = 'BIGINT'
