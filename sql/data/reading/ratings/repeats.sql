-- One row per user and item with several ratings: the sum and the number of the latest ones.
with latest as (
    select user_key, item_key, max(rated_at) as rated_at, count(*) as copies
    from {{ ratings }}
    group by user_key, item_key
    having count(*) > 1
)

select latest.*, sum(ratings.points) as total, count(*) as winners
from {{ ratings }} as ratings
inner join latest
    on
        ratings.user_key = latest.user_key
        and ratings.item_key = latest.item_key
        and ratings.rated_at is not distinct from latest.rated_at
group by all
