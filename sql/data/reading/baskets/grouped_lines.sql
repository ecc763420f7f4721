-- One row per group, basket and item in it.
select groups.scenario, lines.basket_id, lines.item_id
from {{ lines }} as lines
inner join {{ groups }} as groups on lines.group_id = groups.group_id
