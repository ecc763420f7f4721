-- One row per recommendation and segment behind it, the most similar first.
with sizes as (
    select scenario, segment, count(*) as members
    from {{ members }}
    group by scenario, segment
)

select
    neighbors.scenario,
    neighbors.user_key,
    neighbors.item_key,
    neighbors.position,
    printf(
        'segment %d (similarity %.2f): %d of %d rated it, at %+.2f',
        sizes.segment, neighbors.similarity, profiles.raters, sizes.members, neighbors.deviation
    ) as reason,
    sizes.segment,
    neighbors.similarity,
    neighbors.shared_items,
    sizes.members,
    profiles.raters,
    neighbors.deviation
from {{ neighbors }} as neighbors
inner join sizes on neighbors.scenario = sizes.scenario and neighbors.peer_key = sizes.segment
inner join {{ profiles }} as profiles
    on neighbors.scenario = profiles.scenario
    and neighbors.peer_key = profiles.segment
    and neighbors.item_key = profiles.item_key
