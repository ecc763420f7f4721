-- One row per basket and item in it, with the time when it was first bought.
select basket_id, item_id, min(bought_at) as bought_at
from {{ lines }}
group by basket_id, item_id
