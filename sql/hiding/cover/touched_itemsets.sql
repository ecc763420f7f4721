-- One row per frequent itemset and item in it that may be deleted: one on a secret's right.
{% from "macros/bits.sql" import toggled %}
with members as (
    select itemset_key, items, count, unnest(items) as item_id from {{ itemsets.table }}
),

named as (select kind, unnest(consequent) as item_id from {{ secrets }}),

deletable as (
    select item_id, bool_or(kind = 'item') as is_hidden_item from named
    group by item_id
)

select
    members.itemset_key,
    members.items,
    members.count,
    members.item_id,
    items.item_code,
    items.count as item_count,
    {{ toggled("members.itemset_key", "items.item_code") }} as rest_key,
    deletable.is_hidden_item
from members
inner join deletable on members.item_id = deletable.item_id
inner join {{ itemsets["items"] }} as items on members.item_id = items.item_id
