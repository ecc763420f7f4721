-- One row per item: how many lines have it, and a number from 1.
select
    item_id,
    count(*) as count,
    cast(row_number() over (order by item_id) as integer) as item_number
from {{ lines }}
where item_id is not null
group by item_id
