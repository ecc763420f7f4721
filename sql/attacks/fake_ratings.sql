-- One row per rating of a fake profile: the target, the selected items and the fillers.
{% from "attacks/macros.sql" import keys_as, snapped %}
{% from "macros/random.sql" import normal %}
{% set profile_keys = ["target_key", "profile"] %}
{% set rating_keys = ["target_key", "profile", "item_key"] %}
with targets as ({{ keys_as("target_key", targets) }}),

profiles as (
    select target_key, cast(range as integer) as profile
    from targets
    cross join range(1, {{ profiles }} + 1)
),

intended as (
    select
        target_key,
        profile,
        item_key,
        {% if filler_rating == "global" %}
        global_mean + global_deviation * {{ normal(seed, "filler", rating_keys) }} as points
        {% elif filler_rating == "item" %}
        item_mean + item_deviation * {{ normal(seed, "filler", rating_keys) }} as points
        {% else %}
        {{ scale.highest if filler_rating == "top" else scale.lowest }} as points
        {% endif %}
    from {{ fillers }}
    inner join {{ item_statistics }} using (item_key)
    {% if selected %}
    union all
    select target_key, profile, item_key, points
    from profiles
    inner join {{ selected }} using (target_key)
    {% endif %}
),

camouflaged as (
    select
        target_key,
        profile,
        item_key,
        points
        {% if noise %}
        + {{ noise }} * deviation * {{ normal(seed, "noise", rating_keys) }}
        {% endif %}
        {% if user_shift %}
        + {{ user_shift }} * deviation * {{ normal(seed, "shift", profile_keys) }}
        {% endif %}
        as points
    from intended
    cross join (select max(global_deviation) as deviation from {{ item_statistics }}) as spread
)

select
    target_key,
    {{ last_real_key }} + profile as user_key,
    item_key,
    {{ snapped("points", scale) }} as points
from camouflaged
union all
select
    target_key,
    {{ last_real_key }} + profile as user_key,
    target_key as item_key,
    {{ target_points }} as points
from profiles
