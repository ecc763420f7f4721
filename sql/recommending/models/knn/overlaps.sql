-- One row per user and peer who share two items or more, with Pearson's sums over those items.
{% from "macros/pearson.sql" import pearson_sums %}
select
    active.profile_number,
    peer.peer_number,
    {{ pearson_sums("active.points", "peer.points") }}
from {{ peer_ratings }} as peer
inner join {{ active }} as active
    on active.scenario = peer.scenario and active.item_key = peer.item_key
{% if are_users %}
where active.user_key != peer.peer_key
{% endif %}
group by active.profile_number, peer.peer_number
having count(*) > 1
