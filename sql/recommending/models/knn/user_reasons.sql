-- One row per recommendation and neighbor behind it, the most similar first.
select
    neighbors.scenario,
    neighbors.user_key,
    neighbors.item_key,
    neighbors.position,
    printf(
        'user %s (similarity %.2f) rated it %g',
        cast(users.user_id as varchar), neighbors.similarity, neighbors.points / {{ unit }}
    ) as reason,
    users.user_id as neighbor_id,
    neighbors.similarity,
    neighbors.shared_items,
    neighbors.points / {{ unit }} as rating,
    neighbors.deviation
from {{ neighbors }} as neighbors
inner join {{ users }} as users on neighbors.peer_key = users.user_key
