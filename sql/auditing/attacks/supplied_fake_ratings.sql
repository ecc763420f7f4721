-- One row per target and rating of the user's own profiles. One that lacks the target gains it.
with given as (
    select target_key, {{ last_real_key }} + profile as user_key, item_key, points
    from {{ supplied }}
    where target_key in (select unnest({{ targets }}))
)

select * from given
{% if target_points is not none %}
union all
select target_key, user_key, target_key as item_key, {{ target_points }} as points
from given
group by target_key, user_key
having not bool_or(item_key = target_key)
{% endif %}
