select count(distinct basket_id) as baskets, hex(bit_xor(hash(basket_id, item_id))) as fingerprint
from {{ lines }}
