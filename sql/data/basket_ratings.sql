-- One row per basket and item in it, by keys, as a rating of 1.
select users.user_key, items.item_key, cast(1 as bigint) as points
from {{ lines }} as lines
inner join {{ users }} as users on lines.user_id = users.user_id
inner join {{ items }} as items on lines.item_id = items.item_id
