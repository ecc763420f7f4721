-- One row per user and recommended item, the best at rank 1. A profile or cart that was given on
-- the spot has no user_id.
{% from "macros/scores.sql" import same_pair %}
select
    users.user_id,
    ranks.rank,
    items.item_id,
    {% if has_names %}
    items.label as name,
    {% endif %}
    ranks.score
    {% if reasons %}
    , reasons.reason
    {% endif %}
from {{ ranks }} as ranks
inner join {{ items }} as items on ranks.item_key = items.item_key
left join {{ users }} as users on ranks.user_key = users.user_key
{% if reasons %}
left join {{ reasons }} as reasons on {{ same_pair("ranks", "reasons") }} and reasons.position = 1
{% endif %}
order by ranks.user_key, ranks.rank
