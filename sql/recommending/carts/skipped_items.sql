-- One row per item of a cart that the data does not hold. `user_id` is the cart's id.
select basket_id as user_id, item_id
from {{ matches }}
where item_key is null
