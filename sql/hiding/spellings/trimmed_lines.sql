-- One row per basket and item in it, for a reader who drops the spaces around an id.
select distinct basket_id, trim(item_id) as item_id from {{ lines }}
