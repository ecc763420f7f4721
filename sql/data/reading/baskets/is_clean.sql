-- Whether every line is complete and stands once.
--
-- A repeated item is first found at an earlier place than its own, so its basket's places add up
-- to less than 1 + 2 + ... + n. That search is quadratic, and past this length hashing is quicker.
{% set longest_searched = 200 %}
with lengths as (select ranks, cast(len(ranks) as bigint) as length from {{ baskets }}),

totals as (
    select
        sum(length) as lines,
        sum(case when length <= {{ longest_searched }} then length * (length + 1) // 2 else 0 end)
            as places
    from lengths
),

searched as (
    select ranks, unnest(ranks) as item_rank from {{ baskets }}
    where len(ranks) <= {{ longest_searched }}
),

found as (select coalesce(sum(list_position(ranks, item_rank)), 0) as places from searched),

long_baskets as (
    select count(*) filter (where len(list_distinct(ranks)) < len(ranks)) as repeating
    from {{ baskets }}
    where len(ranks) > {{ longest_searched }}
)

select
    totals.lines = {{ lines.rows }} and totals.places = found.places and long_baskets.repeating = 0
        as is_clean
from totals
cross join found
cross join long_baskets
