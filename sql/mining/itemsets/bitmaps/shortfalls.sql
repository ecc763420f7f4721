-- One row per frequent item: how many short baskets a pair needs, if all its long ones hold it too.
with lines as (select unnest(ranks) as item_rank from {{ long_baskets }}),

counts as (
    select item_rank, count(*) as count from lines
    group by item_rank
)

select
    items.scenario,
    items.item_rank,
    items.item_code,
    items.min_count - coalesce(counts.count, 0) as min_count
from {{ items }} as items
left join counts on items.item_rank = counts.item_rank
