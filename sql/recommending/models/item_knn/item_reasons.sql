-- One row per recommendation and rated item behind it, the most similar first.
{% from "macros/pearson.sql" import similarity_of %}
select
    neighbors.scenario,
    neighbors.user_key,
    neighbors.item_key,
    neighbors.position,
    printf(
        'similar (%.2f) to %s, rated %g',
        {{ similarity_of("neighbors.weight") }}, items.label, neighbors.rating
    ) as reason,
    items.item_id as neighbor_id,
    {{ similarity_of("neighbors.weight") }} as similarity,
    similarities.shared_users,
    neighbors.rating,
    neighbors.deviation
from {{ neighbors }} as neighbors
inner join {{ items }} as items on neighbors.neighbor_key = items.item_key
inner join {{ similarities }} as similarities
    on neighbors.item_key = similarities.item_key
    and neighbors.peer_number = similarities.peer_number
