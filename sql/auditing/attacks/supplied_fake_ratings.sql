-- One row per target and rating of the user's own profiles. One that lacks the target gains it.
{% from "auditing/attacks/macros.sql" import keys_as %}
with targets as ({{ keys_as("target_key", targets) }}),

given as (
    select target_key, {{ last_real_key }} + profile as user_key, item_key, points
    from targets
    cross join {{ supplied }}
)

select * from given
union all
select target_key, user_key, target_key as item_key, {{ target_points }} as points
from given
group by target_key, user_key
having not bool_or(item_key = target_key)
