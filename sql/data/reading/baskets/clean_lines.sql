-- One row per basket and item in it, without the repeated and the incomplete lines.
select * exclude (copies)
from {{ lines }}
where
    basket_id is not null and item_id is not null
    {{ "and group_id is not null" if is_grouped else "" }}
