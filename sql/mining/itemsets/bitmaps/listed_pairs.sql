-- One row per pair that the listed baskets hold often enough for its head's `min_count`.
--
-- Only the heads with a full bucket of shared partners are listed again.
{% from "macros/pairs.sql" import packed %}
with exact_counts as (
    select head_rank, {{ items.rows }} - 1 - bucket as item_rank, count
    from {{ pair_buckets }}
    where bucket < {{ exact_buckets }}
),

unsure as (
    select distinct head_rank, min_count from {{ pair_buckets }}
    where bucket >= {{ exact_buckets }}
),

heads as (
    select ranks, unnest(ranks) as head_rank from {{ basket_ranks }}
    where len(ranks) <= {{ longest_listed }}
),

listed as (
    select heads.head_rank, unnest(heads.ranks) as item_rank
    from heads
    inner join unsure on heads.head_rank = unsure.head_rank
),

recounts as (
    select {{ packed("head_rank", "item_rank", items) }} as pair, count(*) as count
    from listed
    where head_rank < item_rank and item_rank < {{ items.rows }} - {{ exact_buckets }}
    group by all
)

select head_rank, item_rank, count from exact_counts
union all
select unsure.head_rank, recounts.pair % {{ items.rows }} as item_rank, recounts.count
from recounts
inner join unsure on recounts.pair // {{ items.rows }} = unsure.head_rank
where recounts.count >= unsure.min_count
