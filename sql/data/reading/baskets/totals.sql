select
    count(distinct basket_id) as baskets,
    count(distinct item_id) as items,
    hex(bit_xor(hash(basket_id, item_id))) as fingerprint
from {{ lines }}
