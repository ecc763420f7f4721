-- One row per user and the shorter profile that shares the most runs of three items with theirs.
--
-- Each profile is read from its rarest item up, so a copy keeps the runs of its original whatever
-- popular items it adds. A run links its holders to the shortest of them only, never all to all.
with runs as (
    select
        user_key,
        item_key,
        lead(item_key, 1) over rarest_first as second_key,
        lead(item_key, 2) over rarest_first as third_key,
        count(*) over (partition by user_key) as ratings,
        -- Tells profiles of one length apart by what they hold, not by their ids.
        sum(item_key) over (partition by user_key) as contents
    from {{ rating_traits }}
    window rarest_first as (partition by user_key order by popularity, item_key)
),

links as (
    select
        user_key,
        ratings,
        first_value(user_key) over shortest_first as twin_key,
        first_value(ratings) over shortest_first as twin_ratings,
        first_value(contents) over shortest_first as twin_contents
    from runs
    where third_key is not null
    window shortest_first as (
        partition by item_key, second_key, third_key order by ratings, contents, user_key
    )
)

select user_key, ratings, twin_key, twin_ratings
from links
where user_key != twin_key
group by user_key, ratings, twin_key, twin_ratings, twin_contents
having count(*) >= {{ fewest_runs }}
qualify row_number() over (
    partition by user_key order by count(*) desc, twin_ratings asc, twin_contents asc, twin_key asc
) = 1
