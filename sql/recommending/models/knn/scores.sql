-- One row per predicted rating: the user's mean, plus the neighbors' weighted deviation.
{% from "macros/pearson.sql" import peer_number_in, resnick, weight_in %}
{% from "macros/scores.sql" import rounded %}
with neighbors as (
    select scenario, user_key, item_key, mean_rating, unnest(closest) as closeness
    from {{ nearest }}
),

deviations as (
    select
        neighbors.scenario,
        neighbors.user_key,
        neighbors.item_key,
        any_value(neighbors.mean_rating) as mean_rating,
        {{ resnick(weight_in("neighbors.closeness"), "peer.deviation", scale, shrinkage) }}
            as deviation
    from neighbors
    inner join {{ peer_ratings }} as peer
        on {{ peer_number_in("neighbors.closeness") }} = peer.peer_number
        and neighbors.item_key = peer.item_key
    group by neighbors.scenario, neighbors.user_key, neighbors.item_key
)

select
    scenario,
    user_key,
    item_key,
    {{ rounded("mean_rating + deviation") }} as score,
    {{ rounded("deviation") }} as leaning
from deviations
where deviation is not null
