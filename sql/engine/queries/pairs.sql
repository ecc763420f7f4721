(select list([name, sql]) from ({{ query }}) as definitions)  -- noqa: CV07,PRS
