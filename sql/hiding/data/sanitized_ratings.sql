-- One row per rating in the data to hand over. A basket is a user.
select
    users.user_id as basket_id,
    items.item_id,
    ratings.points / {{ ratings.scale.unit }} as rating
from {{ ratings.table }} as ratings
inner join {{ ratings.users }} as users on ratings.user_key = users.user_key
inner join {{ ratings["items"] }} as items on ratings.item_key = items.item_key
anti join {{ edits }} as edits on users.user_id = edits.basket_id and items.item_id = edits.item_id
