-- One row per item, whose count is the weight of its baskets. Its share counts each in full.
with counts as (
    select item_number, cast(sum(weight) as bigint) as count
    from (select weight, unnest(item_numbers) as item_number from {{ baskets }}) as lines
    group by item_number
)

select
    items.scenario,
    items.item_key,
    items.item_number,
    counts.count,
    cast(items.count as double) / items.baskets as share
from {{ items }} as items
inner join counts on items.item_number = counts.item_number
