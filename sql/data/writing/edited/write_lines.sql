copy (select line from {{ lines }}) to {{ path }} (  -- noqa: PRS
    format csv, header false, quote '', escape '', new_line {{ newline }}, compression none
)
