-- One row per training rating, with the item in the user's column and the user in the item's.
select ratings.scenario, ratings.item_key as user_key, ratings.user_key as item_key, ratings.points
from {{ ratings }} as ratings
