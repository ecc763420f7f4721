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
        user_key,
        peer_key,
        unnest([
            {% for fold in folds %}
            cast(sum(own_terms & kept_{{ fold }}) as bigint){{ "," if not loop.last else "" }}
            {% endfor %}
        ]) as own_sums,
        unnest([
            {% for fold in folds %}
            cast(sum(peer_terms & kept_{{ fold }}) as bigint){{ "," if not loop.last else "" }}
            {% endfor %}
        ]) as peer_sums,
        unnest({{ folds }}) as fold
    from shared_ratings
    group by user_key, peer_key
    having count(*) > 1
),

sums as (
    select
        user_key,
        peer_key,
        fold,
        own_sums & 2097151 as shared_items,
        (own_sums >> 21) & 2097151 as sum_x,
        own_sums >> 42 as sum_xx,
        peer_sums & 2097151 as sum_xy,
        (peer_sums >> 21) & 2097151 as sum_y,
        peer_sums >> 42 as sum_yy
    from packed_sums
),

weights as (
    select user_key, peer_key, fold, {{ weight(nearness.significance) }} as weight from sums
)

select * from weights
where weight >= {{ least_weight(nearness.min_similarity) }}
