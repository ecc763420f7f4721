-- One row per kind of source row that was dropped or merged: why, and how many there were.
select
    case
        when user_id is null then 'with no user'
        when item_id is null then 'with no item'
        else 'not rated'
    end as reason,
    user_id,
    item_id,
    count(*) as rows
from {{ lines }}
where
    (user_id is null or item_id is null or rating is null)
    -- A row with none of them is an empty row.
    and (user_id is not null or item_id is not null or rating is not null)
group by user_id, item_id
