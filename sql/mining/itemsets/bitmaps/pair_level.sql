-- One row per frequent pair.
{% from "macros/bits.sql" import toggled %}
select
    {{ toggled("head.item_code", "partner.item_code") }} as itemset_key,
    head.item_code as parent_key,
    head.item_rank as head_rank,
    partner.item_rank,
    [head.item_key, partner.item_key] as item_keys,
    counts.count,
    counts.count = head.count as is_implied
from {{ pair_counts }} as counts
inner join {{ items }} as head on counts.head_rank = head.item_rank
inner join {{ items }} as partner on counts.item_rank = partner.item_rank
where counts.count >= head.min_count
