-- One row per training rating, with the item in the user's column and the user in the item's.
--
-- An item with one rater correlates with nothing, and would only be paired with all of theirs.
select ratings.scenario, ratings.item_key as user_key, ratings.user_key as item_key, ratings.points
from {{ ratings }} as ratings
qualify count(*) over (partition by ratings.scenario, ratings.item_key) > 1
