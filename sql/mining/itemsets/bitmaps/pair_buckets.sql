-- One row per head and bucket of partners that share enough baskets to hold a frequent pair.
--
-- The count of a shared bucket is an upper bound (Park, Chen and Yu's hashing). The remainders
-- show DuckDB the range of the groups, so that it counts them in an array.
with lines as (
    select entries, unnest(entries) as head from {{ entries }}
),

heads as (
    select entries, head, head // {{ buckets.count }} % {{ heads }} as head_place
    from lines
    {% if heads < items.rows %}
    where head >= {{ first * buckets.count }} and head < {{ (first + heads) * buckets.count }}
    {% endif %}
),

listed as (
    select head, head_place, unnest(entries) as partner from heads
),

counts as (
    select head_place, partner % {{ buckets.count }} as bucket, count(*) as count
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
inner join {{ items }} as items
    on cast(counts.head_place as integer) + {{ first }} = items.item_rank
where counts.count >= items.min_count
