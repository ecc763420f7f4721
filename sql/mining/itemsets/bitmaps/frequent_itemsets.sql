-- One row per frequent itemset, with its key.
with itemsets as (
    {% for level in levels %}
    select itemset_key, item_rank, item_keys, count from {{ level }}
    {{ "union all" if not loop.last else "" }}
    {% endfor %}
),

dictionary as (
    select list(item_id order by item_key) as item_ids from {{ items }}
)

select
    items.scenario,
    itemsets.itemset_key,
    list_select(dictionary.item_ids, list_sort(itemsets.item_keys)) as items,
    cast(len(itemsets.item_keys) as integer) as size,
    itemsets.count,
    items.baskets
from itemsets
inner join {{ items }} as items on itemsets.item_rank = items.item_rank
cross join dictionary
