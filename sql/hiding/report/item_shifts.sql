-- One row per item whose frequency changed.
select
    coalesce(original.item_id, sanitized.item_id) as item_id,
    coalesce(original.count, 0) as count_before,
    coalesce(sanitized.count, 0) as count_after,
    count_before / {{ baskets }} as support_before,
    count_after / {{ baskets }} as support_after
from {{ before }} as original
full join {{ after }} as sanitized on original.item_id = sanitized.item_id
where count_before != count_after
