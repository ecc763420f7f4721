-- One row per training token, in the shape of a profile's item.
{% from "macros/tokens.sql" import is_like %}
select lines.scenario, lines.basket_id as user_key, lines.item_id as item_key
from {{ lines }} as lines
{% if likes_only %}
where {{ is_like("lines.item_id") }}
{% endif %}
