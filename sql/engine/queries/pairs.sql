(select list([name, sql]) from ({{ query }}))  -- noqa: CV07,PRS
