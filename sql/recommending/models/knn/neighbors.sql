-- One row per prediction and neighbor behind it.
{% from "macros/pearson.sql" import peer_number_in, similarity_of, weight_in %}
with neighbors as (
    select
        scenario,
        user_key,
        profile_number,
        item_key,
        generate_subscripts(closest, 1) as position,
        unnest(closest) as closeness
    from {{ nearest }}
)

select
    neighbors.scenario,
    neighbors.user_key,
    neighbors.item_key,
    neighbors.position,
    peer.peer_key,
    {{ similarity_of(weight_in("neighbors.closeness")) }} as similarity,
    similarities.shared_items,
    peer.points,
    peer.deviation
from neighbors
inner join {{ peer_ratings }} as peer
    on {{ peer_number_in("neighbors.closeness") }} = peer.peer_number
    and neighbors.item_key = peer.item_key
inner join {{ similarities }} as similarities
    on neighbors.profile_number = similarities.profile_number
    and peer.peer_number = similarities.peer_number
