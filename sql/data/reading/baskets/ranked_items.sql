-- One row per item: how many lines have it, and its rank, rarest first.
with counts as (
    select item_id, count(*) as count from {{ lines }}
    where item_id is not null
    group by item_id
)

select *, cast(row_number() over (order by count, item_id) - 1 as integer) as item_rank
from counts
