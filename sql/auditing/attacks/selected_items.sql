-- One row per attack, target and item that all of the target's fake profiles rate alike.
select
    {{ attack }} as attack,
    targets.item_id as target_id,
    items.item_id,
    selected.points / {{ scale.unit }} as rating
from {{ selected }} as selected
inner join {{ items }} as targets on selected.target_key = targets.item_key
inner join {{ items }} as items on selected.item_key = items.item_key
