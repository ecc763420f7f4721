-- One row per rating, with its weight in the likelihood: its height above one step below the scale.
{% from "macros/segments.sql" import full_weight %}
select
    users.user_number,
    items.item_number,
    ceil({{ full_weight() }} * ((ratings.points - {{ zero }}) / ({{ highest }} - {{ zero }})))
        as weight
from {{ ratings }} as ratings
inner join {{ users }} as users
    on ratings.scenario = users.scenario and ratings.user_key = users.user_key
inner join {{ items }} as items
    on ratings.scenario = items.scenario and ratings.item_key = items.item_key
-- Each iteration then reads and writes one item at a time.
order by items.item_number
