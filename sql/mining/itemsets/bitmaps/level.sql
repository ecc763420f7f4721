-- One row per candidate that is frequent. Its count is the bits that its two parents share.
{% from "macros/bits.sql" import shared_bits, toggled %}
with counts as (
    select
        candidates.parent_key,
        candidates.item_rank,
        cast(sum(parent.weight * {{ shared_bits("parent", "sibling", words) }}) as bigint) as count
    from {{ candidates }} as candidates
    inner join {{ bitmaps }} as parent on candidates.parent_key = parent.itemset_key
    inner join {{ bitmaps }} as sibling
        on candidates.sibling_key = sibling.itemset_key
        and parent.weight = sibling.weight and parent.chunk = sibling.chunk
    group by candidates.parent_key, candidates.item_rank
),

frequent as (
    select counts.*, items.item_code, items.item_key
    from counts
    inner join {{ items }} as items on counts.item_rank = items.item_rank
    where counts.count >= items.min_count
)

select
    {{ toggled("parent.itemset_key", "frequent.item_code") }} as itemset_key,
    frequent.parent_key,
    parent.head_rank,
    frequent.item_rank,
    list_append(parent.item_keys, frequent.item_key) as item_keys,
    frequent.count,
    frequent.count = parent.count as is_implied
from {{ level }} as parent
inner join frequent on parent.itemset_key = frequent.parent_key
