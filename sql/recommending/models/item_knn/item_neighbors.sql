-- One row per prediction and rated item behind it.
{% from "macros/pearson.sql" import peer_number_in, weight_in %}
with neighbors as (
    select
        * exclude (closest),
        generate_subscripts(closest, 1) as position,
        unnest(closest) as closeness
    from {{ nearest }}
)

select
    neighbors.*,
    {{ weight_in("neighbors.closeness") }} as weight,
    rated.item_key as neighbor_key,
    rated.peer_number,
    rated.rating,
    rated.deviation
from neighbors
inner join {{ rated }} as rated
    on neighbors.user_key = rated.user_key
    and {{ peer_number_in("neighbors.closeness") }} = rated.peer_number
