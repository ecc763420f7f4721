-- One row per user of the batch and peer, with the pair's weight in each fold, or null for none.
--
-- Three of Pearson's sums share a double, each in its own `bits`. Two users of the batch are
-- paired once, and that row `is_mutual`.
{% from "macros/pearson.sql" import least_weight, weight %}
{% from "recommending/evaluation/knn_folds/macros.sql" import fold_sum, packed, unpacked %}
with batch as (
    select min(user_key) as first_key, max(user_key) as last_key from {{ profiles }}
),

ratings as (
    select
        steps.learners,
        steps.user_key,
        steps.item_key,
        cast(steps.points as double) as points,
        steps.user_key between batch.first_key and batch.last_key as is_active,
        -- The users of other batches come after those of this one.
        if(steps.user_key < batch.first_key, batch.last_key + 1, steps.user_key) as turn
    from {{ steps }} as steps
    cross join batch
),

shared_ratings as (
    select
        active.user_key,
        peer.user_key as peer_key,
        active.learners & peer.learners as learners,
        active.points as x,
        peer.points as y,
        {{ packed("1", "x * x", "x * y", bits[0]) }} as first_terms,
        {{ packed("x", "y", "y * y", bits[1]) }} as second_terms
    from ratings as peer
    inner join ratings as active on peer.item_key = active.item_key and peer.turn > active.user_key
    where active.is_active
),

packed_sums as (
    select
        {% for fold in folds %}
        {{ fold_sum("first_terms", loop.index0) }} as first_sums_{{ fold }},
        {{ fold_sum("second_terms", loop.index0) }} as second_sums_{{ fold }},
        {% endfor %}
        user_key,
        peer_key
    from shared_ratings
    group by user_key, peer_key
    having count(*) > 1
),

sums as (
    select
        {% for fold in folds %}
        {{ unpacked("first_sums", ["shared_items", "sum_xx", "sum_xy"], bits[0], fold) }},
        {{ unpacked("second_sums", ["sum_x", "sum_y", "sum_yy"], bits[1], fold) }},
        {% endfor %}
        user_key,
        peer_key
    from packed_sums
),

weights as (
    select
        {% for fold in folds %}
        {{ weight(nearness.significance, "_" ~ fold) }} as weight_{{ fold }},
        {% endfor %}
        user_key,
        peer_key
    from sums
)

select
    {% for fold in folds %}
    case
        when weight_{{ fold }} >= {{ least_weight(nearness.min_similarity) }} then weight_{{ fold }}
    end as weight_{{ fold }},
    {% endfor %}
    user_key,
    peer_key,
    peer_key between batch.first_key and batch.last_key as is_mutual
from weights
cross join batch
