select
    {{ "count(distinct basket_id)" if is_grouped else baskets.rows }} as baskets,
    hex(bit_xor(hash(basket_id, item_id))) as fingerprint
from {{ lines }}
