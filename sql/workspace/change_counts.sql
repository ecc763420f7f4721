-- How many rows two runs share, and how many only the first or only the second has.
select
    count(*) filter (where status = 'shared') as shared_rows,
    count(*) filter (where status = 'gone') as gone_rows,
    count(*) filter (where status = 'new') as new_rows
from {{ changes }}
