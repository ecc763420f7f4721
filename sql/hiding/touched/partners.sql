-- One row per anchor and itemset that is frequent with it. `count` is of the two together.
with members as (
    select scenario, itemset_key, count, unnest(items) as item_key from {{ conditional }}
)

select
    members.scenario,
    members.count,
    bit_xor(items.item_code) as itemset_key,
    list_sort(list(items.item_id)) as items,
    list_sort(list(items.item_rank)) as ranks,
    count(*) as size,
    count(anchors.item_key) > 0 as holds_anchor
from members
inner join {{ items }} as items on members.item_key = items.item_key
left join {{ anchors }} as anchors on members.item_key = anchors.item_key
group by members.scenario, members.itemset_key, members.count
