-- One row per rating, in the source's ids. A basket is a user.
select users.user_id as basket_id, items.item_id, ratings.points
from {{ ratings.table }} as ratings
inner join {{ ratings.users }} as users on ratings.user_key = users.user_key
inner join {{ ratings["items"] }} as items on ratings.item_key = items.item_key
