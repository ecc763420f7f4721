-- One row per user and unrated item, with the closest peers who rated it.
{% from "macros/pearson.sql" import greatest_few %}
with profiles as (
    select distinct
        scenario,
        user_key,
        profile_number,
        profile_total / profile_size / {{ unit }} as mean_rating
    from {{ active }}
),

closest as (
    select
        similarities.profile_number,
        peer.item_key,
        {{ greatest_few("similarities.closeness", nearness.size) }} as closest
    {% if wanted %}
    from {{ wanted }} as wanted
    inner join profiles
        on wanted.scenario = profiles.scenario and wanted.user_key = profiles.user_key
    inner join {{ peer_ratings }} as peer
        on wanted.scenario = peer.scenario and wanted.item_key = peer.item_key
    inner join {{ similarities }} as similarities
        on profiles.profile_number = similarities.profile_number
        and peer.peer_number = similarities.peer_number
    {% else %}
    from {{ similarities }} as similarities
    inner join {{ peer_ratings }} as peer on similarities.peer_number = peer.peer_number
    {% endif %}
    group by similarities.profile_number, peer.item_key
)

select profiles.*, closest.item_key, closest.closest
from closest
anti join {{ active }} as active
    on closest.profile_number = active.profile_number and closest.item_key = active.item_key
inner join profiles on closest.profile_number = profiles.profile_number
