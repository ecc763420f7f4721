-- One row per user and item that the user rated, by keys, in whole points.
select ratings.user_key, ratings.item_key, ratings.points * {{ times }} as points, ratings.rated_at
from {{ ratings }} as ratings
anti join {{ repeats }} as repeats
    on ratings.user_key = repeats.user_key and ratings.item_key = repeats.item_key
union all
select user_key, item_key, cast(round(total * {{ times }} / winners) as bigint) as points, rated_at
from {{ repeats }}
