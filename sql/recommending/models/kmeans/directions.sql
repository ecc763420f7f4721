-- One row per rating, as a component of its user's centered profile scaled to unit length.
--
-- A user who gives everything one rating has no direction, and no row.
{% from "macros/segments.sql" import unit_length %}
with ratings as (
    select scenario, user_key, item_key, cast(points - {{ lowest }} as hugeint) as points
    from {{ ratings }}
),

profiles as (
    select
        scenario,
        user_key,
        cast(count(*) as double) as size,
        cast(sum(points) as double) as total,
        sqrt(count(*) * (count(*) * sum(points * points) - sum(points) * sum(points))) as norm
    from ratings
    group by scenario, user_key
    having min(points) < max(points)
)

select
    users.user_number,
    items.item_number,
    round((ratings.points * profiles.size - profiles.total) / profiles.norm * {{ unit_length() }})
        as component
from ratings
inner join profiles on ratings.scenario = profiles.scenario and ratings.user_key = profiles.user_key
inner join {{ users }} as users
    on ratings.scenario = users.scenario and ratings.user_key = users.user_key
inner join {{ items }} as items
    on ratings.scenario = items.scenario and ratings.item_key = items.item_key
