-- One row per rating of a fake profile: the target, the selected items and the fillers.
{% from "auditing/attacks/macros.sql" import item_draw, snapped %}
{% from "macros/random.sql" import normal, uniform %}
{% set profile_keys = ["target_key", "profile"] %}
{% set rating_keys = ["target_key", "profile", "item_key"] %}
{# `low` puts the mean item 30% up the scale. It spreads the others wide enough that their order
   survives snapping, and keeps all below the target. #}
{% set low_middle, low_spread, low_ceiling = 0.3, 0.5, 0.75 %}
with spread as (select max(global_deviation) as deviation from {{ item_statistics }}),

filler_statistics as (
    select
        fillers.*,
        {% if liked %}
        liked.item_key is not null as is_liked,
        {% endif %}
        known.item_mean,
        known.item_deviation,
        known.global_mean,
        known.global_deviation
    from {{ fillers }} as fillers
    inner join {{ item_statistics }} as known on fillers.item_key = known.item_key
    {% if liked %}
    left join {{ liked }} as liked
        on fillers.profile % {{ tastes }} = liked.taste and fillers.item_key = liked.item_key
    {% endif %}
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
        {% elif filler_rating == "low" %}
        {{ scale.lowest }} + {{ scale.highest - scale.lowest }} * least(
            {{ low_ceiling }},
            {{ low_middle }}
            + {{ low_spread }} * (item_mean - global_mean) / nullif(global_deviation, 0)
        ) as points
        {% elif filler_rating == "taste" %}
        {{ scale.lowest }} + if(is_liked, {{ low_middle }} * {{ scale.highest - scale.lowest }}, 0)
            as points
        {% elif filler_rating is none %}
        points
        {% else %}
        {{ scale.highest if filler_rating == "top" else scale.lowest }} as points
        {% endif %}
    from filler_statistics
    {% if selected %}
    union all
    select profiles.target_key, profiles.profile, selected.item_key, selected.points
    from {{ profiles }} as profiles
    inner join {{ selected }} as selected on profiles.target_key = selected.target_key
    {% if design.selected_share < 1 %}
    where
        {{ uniform(
            seed, "selected", [item_draw("profiles.target_key", shares_fillers), "profile", "item_key"]
        ) }}
        < {{ design.selected_share }}
    {% endif %}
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
    cross join spread
)

select
    target_key,
    {{ last_real_key }} + profile as user_key,
    item_key,
    {{ snapped("points", scale, levels) }} as points
from camouflaged
{% if target_points is not none %}
union all
select
    target_key,
    {{ last_real_key }} + profile as user_key,
    target_key as item_key,
    {{ target_points }} as points
from {{ profiles }}
{% endif %}
