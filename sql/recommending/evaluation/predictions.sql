-- One row per model and held-out rating. A leaning above 0 calls it a like; a null score is a
-- rating that the model does not cover.
{% from "macros/scores.sql" import same_pair %}
select
    {{ model }} as model,
    hidden.scenario as fold,
    users.user_id,
    items.item_id,
    hidden.points / {{ unit }} as rating,
    hidden.is_like,
    scores.score,
    scores.leaning,
    (scores.leaning > 0) != hidden.is_like as is_wrong
from {{ hidden }} as hidden
inner join {{ users }} as users on hidden.user_key = users.user_key
inner join {{ items }} as items on hidden.item_key = items.item_key
left join {{ scores }} as scores on {{ same_pair("hidden", "scores") }}
