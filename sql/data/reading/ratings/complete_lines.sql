-- One row per rating in the source that has a user, an item and a value.
select * from {{ lines }}
where user_id is not null and item_id is not null and rating is not null
