-- One row per user and twin, both ways round: two profiles that share most of the shorter one.
with overlap_sizes as (
    select
        pairs.*,
        count(*) as shared,
        count(*) filter (where own.points = other.points) as repeated
    from {{ candidates }} as pairs
    inner join {{ ratings }} as own on pairs.user_key = own.user_key
    inner join {{ ratings }} as other
        on pairs.twin_key = other.user_key and own.item_key = other.item_key
    group by pairs.user_key, pairs.ratings, pairs.twin_key, pairs.twin_ratings
    having count(*) >= pairs.twin_ratings * {{ least_overlap }}
),

both_ways as (
    select user_key, twin_key, ratings, twin_ratings, shared, repeated from overlap_sizes
    union all
    select
        twin_key as user_key,
        user_key as twin_key,
        twin_ratings as ratings,
        ratings as twin_ratings,
        shared,
        repeated
    from overlap_sizes
)

select *
from both_ways
qualify row_number() over (
    partition by user_key order by shared desc, twin_ratings asc, twin_key asc
) = 1
