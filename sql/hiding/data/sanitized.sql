-- One row per basket and item in it, in the data to hand over.
select basket_id, item_id from {{ lines }}
{% if has_inserts %}
-- Otherwise the inserted rows would come last.
order by basket_id, item_id
{% endif %}
