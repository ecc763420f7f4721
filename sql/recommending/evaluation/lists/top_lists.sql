-- One row per model, fold and place in a tested user's list, with whether it holds a hidden like.
{% from "macros/scores.sql" import same_pair %}
select
    ranks.model,
    ranks.scenario as fold,
    users.user_id,
    ranks.rank,
    items.item_id,
    coalesce(hidden.is_like, false) as is_hit
from {{ ranks }} as ranks
inner join {{ users }} as users on ranks.user_key = users.user_key
inner join {{ items }} as items on ranks.item_key = items.item_key
left join {{ hidden }} as hidden on {{ same_pair("ranks", "hidden") }}
