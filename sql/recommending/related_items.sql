-- One row per item and item that goes with it, the closest at rank 1.
{% from "macros/scores.sql" import best_first, rounded %}
with scores as (
    select item_key, related_key, {{ rounded("score") }} as score from {{ related }}
),

ranked as (
    select
        *,
        row_number() over (
            partition by item_key order by {{ best_first("score", "related_key") }}
        ) as rank
    from scores
)

select items.item_id, ranked.rank, others.item_id as related_id, ranked.score
from ranked
inner join {{ items }} as items on ranked.item_key = items.item_key
inner join {{ items }} as others on ranked.related_key = others.item_key
where ranked.rank <= {{ top }}
order by ranked.item_key, ranked.rank
