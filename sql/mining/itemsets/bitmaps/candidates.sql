-- One row per candidate: a frequent itemset, extended by the last item of a later sibling.
--
-- It is pruned unless it is also frequent without its head, the rarest item.
{% from "macros/bits.sql" import toggled %}
with members as (
    select level.itemset_key, level.parent_key, level.head_rank, level.item_rank, items.item_code
    from {{ level }} as level
    inner join {{ items }} as items on level.item_rank = items.item_rank
),

joined as (
    select
        {{ toggled("itemset.itemset_key", "sibling.item_code") }} as itemset_key,
        itemset.itemset_key as parent_key,
        sibling.itemset_key as sibling_key,
        sibling.item_rank,
        head.item_code as head_code
    from {{ level }} as itemset
    inner join {{ items }} as head on itemset.head_rank = head.item_rank
    inner join members as sibling on itemset.parent_key = sibling.parent_key
    where itemset.item_rank < sibling.item_rank
)

select joined.itemset_key, joined.parent_key, joined.sibling_key, joined.item_rank
from joined
{% if can_prune %}
semi join {{ level }} as subset
    on {{ toggled("joined.itemset_key", "joined.head_code") }} = subset.itemset_key
{% endif %}
{% if most_rows %}
limit {{ most_rows }}
{% endif %}
