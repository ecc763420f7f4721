-- One row per basket and item in it, with the basket standing for a user.
select basket_id as user_id, item_id from {{ lines }}
