-- What the ratings are like, with the scale in points of the finest unit.
with by_value as (
    select
        case when user_id is not null and item_id is not null then rating end as value,
        count(*) as copies,
        count(rated_at) as times,
        count(*) filter (where isnan(rated_at)) as unreadable_times,
        sum(hash(user_id, item_id, rating)) as hash_sum
    from {{ lines }}
    group by value
),

rated as (
    select
        *,
        cast(round(value * {{ unit }}) as bigint) as points,
        value = min(value) over () as is_lowest,
        value = max(value) over () as is_highest
    from by_value
    where value is not null
)

select
    (select coalesce(sum(copies), 0) from by_value where value is null) as incomplete,
    coalesce(sum(copies) filter (where points = 0), 0) as zeros,
    sum(times) as times,
    sum(unreadable_times) as unreadable_times,
    min(points) as lowest,
    max(points) as highest,
    min(points) filter (where not is_lowest) as second_lowest,
    max(points) filter (where not is_highest) as second_highest,
    list_reduce(list(distinct abs(points)), lambda a, b: gcd(a, b)) as step,  -- noqa: PRS
    bool_or(abs(value * {{ unit }} - points) > 1e-3) as is_rounded,
    hex(sum(hash_sum) % cast({{ 2 ** 64 }} as hugeint)) as fingerprint
from rated
