-- One row per line whose item --ignore does not name.
select lines.*
from {{ lines }} as lines
anti join {{ items }} as items on lines.item_id = items.item_id
