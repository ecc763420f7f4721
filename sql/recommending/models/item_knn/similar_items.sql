-- One row per item and one of the items most similar to it, the closest at rank 1.
{% from "macros/pearson.sql" import similarity_of, weight_in %}
with ranked as (
    select *, row_number() over (partition by item_key order by closeness desc) as rank
    from {{ similarities }}
)

select
    items.item_id,
    ranked.rank,
    others.item_id as neighbor_id,
    {{ similarity_of(weight_in("ranked.closeness")) }} as similarity,
    ranked.shared_users
from ranked
inner join {{ means }} as means on ranked.peer_number = means.peer_number
inner join {{ items }} as others on means.item_key = others.item_key
inner join {{ items }} as items on ranked.item_key = items.item_key
where ranked.rank <= {{ size }}
