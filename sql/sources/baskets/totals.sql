select
    count(distinct basket_id) as baskets,
    count(distinct item_id) as items,
    count(*) filter (
        where basket_id is null or item_id is null {{ "or group_id is null" if is_grouped else "" }}
    ) as incomplete,
    coalesce(max(copies) > 1, false) as has_repeats,
    hex(bit_xor(hash(basket_id, item_id))) as fingerprint
from {{ lines }}
