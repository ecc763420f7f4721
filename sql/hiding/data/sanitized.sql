-- One row per basket and item in it, in the data to hand over. With ratings, a basket is a user.
select
    basket_id,
    item_id{% if unit %},
    points / {{ unit }} as rating{% endif %}

from {{ lines }}
{% if has_inserts %}
-- Otherwise the inserted rows would come last.
order by basket_id, item_id
{% endif %}
