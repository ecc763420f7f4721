-- One row per profile, item that it holds, and item whose score that adds to.
{% from "macros/scores.sql" import same_pair %}
-- Unnesting an item's weights keeps a user's rows together, where a join would scatter them.
with terms as (
    select
        profiles.scenario,
        profiles.user_key,
        lists.neighbor_key,
        unnest(lists.item_keys) as item_key,
        unnest(lists.weights) as weight
    from {{ profiles }} as profiles
    inner join {{ lists }} as lists
        on profiles.scenario = lists.scenario and profiles.item_key = lists.neighbor_key
)

select terms.*
from terms as terms
{% if wanted %}
semi join {{ wanted }} as wanted on {{ same_pair("terms", "wanted") }}
{% endif %}
