-- One row per basket and item in it, as one reader finds them after the edits.
select distinct
    {{ "links.points," if has_ratings else "" }}
    links.read_basket as basket_id,
    links.read_item as item_id
from {{ links }} as links
{% if edits %}
anti join {{ edits }} as edits
    on links.basket_id = edits.basket_id and links.item_id = edits.item_id
{% endif %}
