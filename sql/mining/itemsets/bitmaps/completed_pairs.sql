-- One row per pair that may be frequent: its count in the short baskets plus that in the long.
--
-- Two items with no shortfall need no short basket, so the listing may not have met their pair.
{% from "macros/bits.sql" import shared_bits %}
with unlisted as (
    select head.item_rank as head_rank, partner.item_rank, 0 as count
    from {{ shortfalls }} as head
    inner join {{ shortfalls }} as partner on head.scenario = partner.scenario
    where head.min_count <= 0 and partner.min_count <= 0 and head.item_rank < partner.item_rank
),

pairs as (
    select head_rank, item_rank, count from {{ listed_pairs }}
    union all
    select head_rank, item_rank, count from unlisted
),

short_counts as (
    select head_rank, item_rank, max(count) as count from pairs
    group by all
),

candidates as (
    select short_counts.*, head.item_code as head_code, partner.item_code
    from short_counts
    inner join {{ shortfalls }} as head on short_counts.head_rank = head.item_rank
    inner join {{ shortfalls }} as partner on short_counts.item_rank = partner.item_rank
    where short_counts.count >= partner.min_count
),

long_counts as (
    select
        candidates.head_rank,
        candidates.item_rank,
        cast(sum({{ shared_bits("head", "partner", words) }}) as bigint) as count
    from candidates
    inner join {{ long_bitmaps }} as head on candidates.head_code = head.itemset_key
    inner join {{ long_bitmaps }} as partner
        on candidates.item_code = partner.itemset_key and head.chunk = partner.chunk
    group by all
)

select
    candidates.head_rank,
    candidates.item_rank,
    candidates.count + coalesce(long_counts.count, 0) as count
from candidates
left join long_counts
    on candidates.head_rank = long_counts.head_rank and candidates.item_rank = long_counts.item_rank
