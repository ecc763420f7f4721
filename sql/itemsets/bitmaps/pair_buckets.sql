-- One row per head and bucket of partners that share enough baskets to hold a frequent pair.
--
-- The commonest items have half the buckets, one each, so their counts are exact. The others
-- share the rest, whose counts are upper bounds (Park, Chen and Yu's hashing). An entry is an
-- item's rank above its bucket, so that a pair costs only a few operations. The remainder shows
-- DuckDB the range of the slots, so that it counts them in an array.
{% set hubs = buckets // 2 %}
{% set place = "(" ~ (items.rows - 1) ~ " - rank)" %}
with entries as (
    select
        [
            cast(
                rank * {{ stride }} + least({{ place }}, {{ hubs }} + {{ place }} % {{ hubs }})
                as uinteger
            )
            for rank in ranks
        ] as entries
    from {{ basket_ranks }}
),

heads as (
    select entries, unnest(entries) as head from entries
),

listed as (
    select head, head // {{ stride }} * {{ buckets }} as first_slot, unnest(entries) as partner
    from heads
),

counts as (
    select
        (first_slot + (partner & {{ stride - 1 }})) % {{ items.rows * buckets }} as slot,
        count(*) as count
    from listed
    where head < partner
    group by all
    having count(*) >= {{ min_count }}
)

select
    cast(slot // {{ buckets }} as integer) as head_rank,
    cast(slot % {{ buckets }} as integer) as bucket,
    count
from counts
