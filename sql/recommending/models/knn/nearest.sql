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

{% if wanted %}
asked as (
    select wanted.scenario, profiles.profile_number, wanted.item_key
    from {{ wanted }} as wanted
    inner join profiles
        on wanted.scenario = profiles.scenario and wanted.user_key = profiles.user_key
),

offers as (
    select similarities.profile_number, peer.item_key, similarities.closeness
    from {{ peer_ratings }} as peer
    inner join asked on peer.scenario = asked.scenario and peer.item_key = asked.item_key
    inner join {{ similarities }} as similarities
        on asked.profile_number = similarities.profile_number
        and peer.peer_number = similarities.peer_number
),
{% else %}
-- Unnesting a peer's items keeps a user's rows together, where a join would scatter them.
peer_items as (
    select peer_number, list(item_key) as item_keys
    from {{ peer_ratings }}
    where peer_number in (select peer_number from {{ similarities }})
    group by peer_number
),

offers as (
    select
        similarities.profile_number,
        unnest(peer_items.item_keys) as item_key,
        similarities.closeness
    from {{ similarities }} as similarities
    inner join peer_items on similarities.peer_number = peer_items.peer_number
),
{% endif %}

closest as (
    select profile_number, item_key, {{ greatest_few("closeness", size) }} as closest
    from offers
    group by profile_number, item_key
)

select profiles.*, closest.item_key, closest.closest
from closest
anti join {{ active }} as active
    on closest.profile_number = active.profile_number and closest.item_key = active.item_key
inner join profiles on closest.profile_number = profiles.profile_number
