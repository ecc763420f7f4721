-- One row per rating, by keys, in whole points.
select
    users.user_key,
    items.item_key,
    cast(round(lines.rating * {{ unit }}) as bigint) as points,
    {{ "lines.rated_at" if has_times else "cast(null as double)" }} as rated_at
from {{ lines }} as lines
inner join {{ users }} as users on lines.user_id = users.user_id
inner join {{ items }} as items on lines.item_id = items.item_id
