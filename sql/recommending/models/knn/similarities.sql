-- One row per user and peer who are similar enough to be neighbors.
--
-- With the closest first, a heap of neighbors turns most later peers away at a glance.
{% from "macros/pearson.sql" import closeness, least_weight, weight %}
with weights as (
    select profile_number, peer_number, shared_items, {{ weight(nearness.significance) }} as weight
    from {{ overlap_sums }}
)

select
    profile_number,
    peer_number,
    shared_items,
    {{ closeness("weight", "peer_number") }} as closeness
from weights
where weight >= {{ least_weight(nearness.min_similarity) }}
order by profile_number asc, closeness desc
