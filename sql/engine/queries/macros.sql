-- The user's macros: the name of each, a SELECT that does what it does, and its parameters.
select
    list(row(
        lower(function_name),
        'as ' || if(function_type = 'macro', 'select ', '') || macro_definition,
        parameters
    )) as definitions
from duckdb_functions()
where not internal and macro_definition is not null
