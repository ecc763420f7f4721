-- One row per attack, target and item that the target's fake profiles rate alike. `model` is null
-- unless the attack was tailored to one.
select
    {{ attack }} as attack,
    targets.item_id as target_id,
    items.item_id,
    selected.points / {{ scale.unit }} as rating,
    cast({{ model }} as varchar) as model
from {{ selected }} as selected
inner join {{ items }} as targets on selected.target_key = targets.item_key
inner join {{ items }} as items on selected.item_key = items.item_key
