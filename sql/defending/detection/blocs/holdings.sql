-- One row per target and user who likes it or part of its segment: how many of the segment's items.
with watched_items as (
    select companions.target_key, companions.item_key
    from {{ companions }} as companions
    inner join {{ segments }} as segments on companions.target_key = segments.target_key
    where companions.is_in_segment
    union all
    select target_key, target_key as item_key from {{ segments }}
)

select
    watched.target_key,
    likes.user_key,
    likes.popular_likes,
    count(*) filter (where likes.item_key != watched.target_key) as held,
    count(*) filter (where likes.item_key = watched.target_key) as is_fan
from watched_items as watched
inner join {{ likes }} as likes on watched.item_key = likes.item_key
group by watched.target_key, likes.user_key, likes.popular_likes
