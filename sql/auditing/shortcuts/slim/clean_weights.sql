-- One row per scenario and weight that the attack leaves as it was.
select systems.scenario, weights.item_key, weights.neighbor_key, weights.weight
from {{ weights }} as weights
inner join {{ systems }} as systems on weights.item_key = systems.item_key
where systems.is_clean
