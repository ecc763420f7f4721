-- One row per line of a text file that is not empty.
select row_number() over () as robustsql_row, line
from read_csv(  -- noqa: PRS
    {% include "macros/csv_file.sql" %}

    {% include "macros/whole_lines.sql" %}

)
where not regexp_full_match(line, '([\s"\xa0]|' || {{ separator }} || ')*')
