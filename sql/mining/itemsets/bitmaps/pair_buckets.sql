-- One row per head and bucket of partners that share enough baskets to hold a frequent pair.
--
-- The commonest items have half the buckets, one each, so their counts are exact. The others
-- share the rest, whose counts are upper bounds (Park, Chen and Yu's hashing). An entry is an
-- item's rank above its bucket, so that a pair costs one comparison and one remainder. The
-- remainders also show DuckDB the range of the groups, so that it counts them in an array.
{% set hubs = buckets // 2 %}
{% set place = "(" ~ (items.rows - 1) ~ " - rank)" %}
with entries as (
    select
        [
            cast(
                rank * {{ buckets }} + least({{ place }}, {{ hubs }} + {{ place }} % {{ hubs }})
                as uinteger
            )
            for rank in ranks
        ] as entries
    from {{ basket_ranks }}
    where len(ranks) <= {{ longest_listed }}
),

lines as (
    select entries, unnest(entries) as head from entries
),

heads as (
    select entries, head, head // {{ buckets }} % {{ items.rows }} as head_rank from lines
),

listed as (
    select head, head_rank, unnest(entries) as partner from heads
),

counts as (
    select head_rank, partner % {{ buckets }} as bucket, count(*) as count
    from listed
    where head < partner
    group by all
)

select
    items.item_rank as head_rank,
    cast(counts.bucket as integer) as bucket,
    counts.count,
    items.min_count
from counts
inner join {{ items }} as items on cast(counts.head_rank as integer) = items.item_rank
where counts.count >= items.min_count
