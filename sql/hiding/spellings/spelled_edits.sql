-- One row per line whose trimmed id is deleted from its basket.
select lines.basket_id, lines.item_id, edits.action
from {{ lines }} as lines
inner join {{ edits }} as edits
    on lines.basket_id = edits.basket_id and trim(lines.item_id) = edits.item_id
