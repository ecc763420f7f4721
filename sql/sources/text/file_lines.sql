-- One row per line of a text file that is not empty.
select row_number() over () as robustsql_row, line
from read_csv(  -- noqa: PRS
    {% include "macros/csv_file.sql" %}

    auto_detect = false,
    header = false,
    columns = { 'line': 'varchar' },
    delim = chr(30) || chr(31),
    quote = '',
    escape = ''
)
where not regexp_full_match(line, '([\s"\xa0]|' || {{ separator }} || ')*')
