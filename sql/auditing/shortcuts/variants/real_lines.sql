-- One row per item of a real user, with how often the user counts.
{% from "recommending/models/pairs/macros.sql" import basket_weight %}
with users as (
    select user_key, {{ basket_weight(weighting) }} as weight from {{ lines }} group by user_key
)

select lines.user_key, lines.item_key, users.weight
from {{ lines }} as lines
inner join users on lines.user_key = users.user_key
