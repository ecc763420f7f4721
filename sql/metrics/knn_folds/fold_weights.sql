-- One row per user of the batch and peer, with the pair's weight in each fold, or null for none.
--
-- Three of Pearson's sums share each word, at 21 bits apiece. Two users of the batch are paired
-- once, and the row is then mirrored.
{% from "macros/pearson.sql" import least_weight, weight %}
with batch as (
    select min(user_key) as first_key, max(user_key) as last_key from {{ profiles }}
),

active as (
    select steps.*, batch.first_key
    from {{ steps }} as steps
    inner join batch on steps.user_key between batch.first_key and batch.last_key
),

shared_ratings as (
    select
        active.user_key,
        peer.user_key as peer_key,
        {% for fold in folds %}
        -cast(active.fold != {{ fold }} and peer.fold != {{ fold }} as bigint) as kept_{{ fold }},
        {% endfor %}
        1 + active.points * 2097152 + active.points * active.points * 4398046511104 as own_terms,
        active.points * peer.points + peer.points * 2097152
        + peer.points * peer.points * 4398046511104 as peer_terms
    from {{ steps }} as peer
    inner join active on peer.item_key = active.item_key
    where not peer.user_key between active.first_key and active.user_key
),

packed_sums as (
    select
        {% for fold in folds %}
        cast(sum(own_terms & kept_{{ fold }}) as bigint) as own_sums_{{ fold }},
        cast(sum(peer_terms & kept_{{ fold }}) as bigint) as peer_sums_{{ fold }},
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
        own_sums_{{ fold }} & 2097151 as shared_items_{{ fold }},
        (own_sums_{{ fold }} >> 21) & 2097151 as sum_x_{{ fold }},
        own_sums_{{ fold }} >> 42 as sum_xx_{{ fold }},
        peer_sums_{{ fold }} & 2097151 as sum_xy_{{ fold }},
        (peer_sums_{{ fold }} >> 21) & 2097151 as sum_y_{{ fold }},
        peer_sums_{{ fold }} >> 42 as sum_yy_{{ fold }},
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
    peer_key
from weights
