-- One row per like: a rating above its user's mean, or a purchase. Segments are looked for among
-- the most liked items only, which keeps the work linear.
with likes as (
    select user_key, item_key
    from {{ ratings }}
    qualify {{ is_purchases }}
    or points * count(*) over (partition by user_key) > sum(points) over (partition by user_key)
),

items as (
    select
        item_key,
        count(*) as item_likes,
        row_number() over (order by count(*) desc, item_key asc) <= {{ most_liked }} as is_popular
    from likes
    group by item_key
)

select
    likes.user_key,
    items.*,
    count(*) over (partition by likes.user_key) as user_likes,
    sum(cast(items.is_popular as integer)) over (partition by likes.user_key) as popular_likes
from likes
inner join items on likes.item_key = items.item_key
