-- The count of the row at this place, most frequent first. Null if there are fewer rows.
select case when count(*) = {{ place }} then min(count) end as count
from (
    select count from {{ results }}
    order by count desc
    limit {{ place }}
) as most_frequent
