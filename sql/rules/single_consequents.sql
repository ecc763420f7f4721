-- One row per confident rule with one item on its right.
{% from "macros/bits.sql" import toggled %}
{% from "macros/exact.sql" import at_least %}
with members as (
    select scenario, itemset_key, count, unnest(items) as item_id
    from {{ sources }}
    where size > 1
)

select
    members.itemset_key,
    items.item_code as consequent_key,
    items.item_code & 0 as parent_key,
    items.item_key,
    items.item_code,
    members.count
from members
inner join {{ items }} as items
    on members.item_id = items.item_id and members.scenario = items.scenario
inner join {{ itemsets }} as antecedent
    on {{ toggled("members.itemset_key", "items.item_code") }} = antecedent.itemset_key
where {{ at_least("members.count", "antecedent.count", min_confidence) }}
{% if most_rows %}
limit {{ most_rows }}
{% endif %}
