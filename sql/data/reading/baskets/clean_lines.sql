-- One row per basket and item in it, without the repeated and the incomplete lines.
select lines.*
from {{ lines }} as lines
anti join {{ faulty }} as faulty
    on lines.basket_id = faulty.basket_id and lines.item_id = faulty.item_id
    {{ "and lines.group_id = faulty.group_id" if is_grouped else "" }}
where
    lines.basket_id is not null and lines.item_id is not null
    {{ "and lines.group_id is not null" if is_grouped else "" }}
union all
select * exclude (copies, is_complete) from {{ faulty }}
where is_complete
