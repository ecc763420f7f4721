-- One row per candidate of this size whose support was counted. Only a frequent one has a count.
{% from "macros/bits.sql" import toggled %}
{% from "mining/itemsets/macros.sql" import known_items, shown %}
with candidates as (
    {% for part in candidates %}
    select itemset_key, parent_key from {{ part }}
    {{ "union all" if not loop.last else "" }}
    {% endfor %}
),

spelled as (
    select
        candidates.itemset_key,
        parent.scenario,
        list_sort(list_append(parent.items, added.item_id)) as items
    from candidates
    inner join {{ itemsets }} as parent on candidates.parent_key = parent.itemset_key
    inner join {{ items }} as added
        on {{ toggled("candidates.itemset_key", "candidates.parent_key") }} = added.item_code
)

select
    {{ shown("spelled.items", labels) }} as items,
    frequent.count is not null as is_frequent,
    frequent.count,
    spelled.scenario,
    spelled.itemset_key
from spelled
left join {{ itemsets }} as frequent on spelled.itemset_key = frequent.itemset_key
{{ known_items(labels) }}
