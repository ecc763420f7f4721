-- One row per training item, with its mean rating and its number as a neighbor.
with means as (
    select scenario, item_key, sum(points) / count(*) / {{ unit }} as mean_rating
    from {{ ratings }}
    group by scenario, item_key
)

select means.*, peers.peer_number
from means
inner join {{ peers }} as peers
    on means.scenario = peers.scenario and means.item_key = peers.peer_key
