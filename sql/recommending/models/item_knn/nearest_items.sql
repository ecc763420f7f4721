-- One row per user and item to predict, with the closest items that the user rated.
{% from "macros/pearson.sql" import greatest_few %}
{% from "macros/scores.sql" import same_pair %}
with closest as (
    select
        rated.scenario,
        rated.user_key,
        similarities.item_key,
        any_value(rated.profile_total) as profile_total,
        any_value(rated.profile_size) as profile_size,
        {{ greatest_few("similarities.closeness", size) }} as closest
    from {{ rated }} as rated
    inner join {{ similarities }} as similarities on rated.peer_number = similarities.peer_number
    {% if wanted %}
    semi join {{ wanted }} as wanted
        on rated.scenario = wanted.scenario
        and rated.user_key = wanted.user_key
        and similarities.item_key = wanted.item_key
    {% endif %}
    group by rated.scenario, rated.user_key, similarities.item_key
)

select
    closest.scenario,
    closest.user_key,
    closest.item_key,
    closest.closest,
    {% if leaves_out %}
    (closest.profile_total - own.rating) / (closest.profile_size - 1) as user_mean
from closest as closest
inner join {{ rated }} as own on {{ same_pair("closest", "own") }}
{% else %}
    closest.profile_total / closest.profile_size as user_mean
from closest as closest
anti join {{ rated }} as own on {{ same_pair("closest", "own") }}
{% endif %}
