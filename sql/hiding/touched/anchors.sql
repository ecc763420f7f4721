-- One row per frequent item that may be deleted. The baskets that hold it are mined as a scenario.
with deletable as (select unnest(consequent) as item_id from {{ secrets }})

select
    cast(row_number() over (order by items.item_key) - 1 as integer) as scenario,
    items.count as baskets,
    items.item_id,
    items.item_key,
    items.item_code
from {{ items }} as items
semi join deletable on items.item_id = deletable.item_id
