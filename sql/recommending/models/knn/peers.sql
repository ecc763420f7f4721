-- One row per possible neighbor, numbered across the scenarios in the order of the keys.
select
    scenario,
    peer_key,
    cast(row_number() over (order by scenario, peer_key) as integer) as peer_number,
    count(*) as ratings,
    max(abs(points)) as largest_points
from {{ peer_ratings }}
group by scenario, peer_key
