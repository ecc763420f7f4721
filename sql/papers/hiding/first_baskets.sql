-- One row per line of the first baskets.
select basket_id, item_id from {{ lines }}
where basket_id <= {{ size }}
