-- One row per name of a function or a type that no table function has.
with names as (
    select function_name as name, function_type as kind from duckdb_functions()
    union all
    select type_name as name, 'type' as kind from duckdb_types()
    union all
    select keyword_name as name, 'keyword' as kind from duckdb_keywords()
)

select lower(name) as folded_name
from names
group by folded_name
having not bool_or(kind = 'table')
