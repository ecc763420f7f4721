-- One row per predicted rating: the user's mean, plus the neighbors' weighted deviation.
--
-- As knn/scores.sql, but a neighbor is known by the number of its rating, which finds it at once.
{% from "macros/pearson.sql" import pair_number, peer_number_in, resnick, weight_in %}
{% from "macros/scores.sql" import rounded %}
with neighbors as (
    select asked.rating_number, asked.fold, unnest(nearest.closest) as closeness
    from {{ nearest }} as nearest
    inner join {{ steps }} as asked on nearest.rating_number = asked.rating_number
),

opinions as (
    select
        neighbors.*,
        (peer.points * {{ scale.step }} + {{ scale.lowest }} - means.mean_points)
        / {{ scale.unit }} as deviation
    from neighbors
    inner join {{ steps }} as peer
        on {{ peer_number_in("neighbors.closeness") }} = peer.rating_number
    inner join {{ means }} as means
        on {{ pair_number("neighbors.fold", "peer.user_key", stride) }} = means.profile_number
),

deviations as (
    select
        rating_number,
        {{ resnick(weight_in("closeness"), "deviation", scale, shrinkage) }} as deviation
    from opinions
    group by rating_number
)

select
    asked.fold as scenario,
    asked.user_key,
    asked.item_key,
    {{ rounded("means.mean_points / " ~ scale.unit ~ " + deviations.deviation") }} as score,
    {{ rounded("deviations.deviation") }} as leaning
from deviations
inner join {{ steps }} as asked on deviations.rating_number = asked.rating_number
inner join {{ means }} as means
    on {{ pair_number("asked.fold", "asked.user_key", stride) }} = means.profile_number
where deviations.deviation is not null
