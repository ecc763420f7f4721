-- One row per rating or purchase, as the user's own recommender gets it.
select
    aliases.user_id,
    items.item_id
    {% if unit %}
    , ratings.points / {{ unit }} as rating
    {% endif %}
from {{ ratings }} as ratings
inner join {{ aliases }} as aliases on ratings.user_key = aliases.user_key
inner join {{ items }} as items on ratings.item_key = items.item_key
where ratings.scenario = {{ scenario }}
-- By keys, the fakes would come last.
order by aliases.user_id, items.item_key
