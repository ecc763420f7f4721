-- One row per line of the source whose basket was released without it.
select lines.basket_id, lines.item_id
from {{ lines }} as lines
semi join {{ released }} as baskets on lines.basket_id = baskets.basket_id
anti join {{ released }} as released
    on lines.basket_id = released.basket_id and lines.item_id = released.item_id
