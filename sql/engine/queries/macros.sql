-- One row per macro of the user's, with a SELECT that does what it does.
select
    lower(function_name) as name,
    'as ' || if(function_type = 'macro', 'select ', '') || macro_definition as sql
from duckdb_functions()
where not internal and macro_definition is not null
