-- One row per frequent item, as an itemset.
select
    item_code as itemset_key,
    cast(scenario as bigint) as parent_key,
    item_rank as head_rank,
    item_rank,
    [item_key] as item_keys,
    count,
    count = baskets as is_implied
from {{ items }}
