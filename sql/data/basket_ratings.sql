-- One row per basket and item in it, by keys, as a rating of 1.
select
    users.user_key,
    items.item_key,
    cast(1 as bigint) as points,
    {{ "times.bought_at" if times else "cast(null as double)" }} as rated_at
from {{ lines }} as lines
inner join {{ users }} as users on lines.user_id = users.user_id
inner join {{ items }} as items on lines.item_id = items.item_id
{% if times %}
left join {{ times }} as times on lines.user_id = times.basket_id and lines.item_id = times.item_id
{% endif %}
