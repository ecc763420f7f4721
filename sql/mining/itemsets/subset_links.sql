-- One row per itemset and each of its subsets that is an item smaller.
{% from "macros/bits.sql" import toggled %}
with members as (
    select scenario, itemset_key, count, unnest(items) as item_id
    from {{ itemsets }}
    where size > 1
)

select
    members.itemset_key,
    {{ toggled("members.itemset_key", "items.item_code") }} as subset_key,
    members.count,
    items.item_id,
    items.item_key,
    items.item_code
from members
inner join {{ items }} as items
    on members.item_id = items.item_id and members.scenario = items.scenario
