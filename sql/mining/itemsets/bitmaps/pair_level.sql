-- One row per frequent pair. Only heads with a full bucket of shared partners are listed again.
{% from "macros/bits.sql" import toggled %}
{% from "macros/pairs.sql" import packed %}
with exact_counts as (
    select head_rank, {{ items.rows }} - 1 - bucket as item_rank, count
    from {{ pair_buckets }}
    where bucket < {{ exact_buckets }}
),

unsure as (
    select distinct head_rank from {{ pair_buckets }}
    where bucket >= {{ exact_buckets }}
),

heads as (
    select ranks, unnest(ranks) as head_rank from {{ basket_ranks }}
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
    having count(*) >= {{ min_count }}
),

counts as (
    select head_rank, item_rank, count from exact_counts
    union all
    select pair // {{ items.rows }} as head_rank, pair % {{ items.rows }} as item_rank, count
    from recounts
)

select
    {{ toggled("head.item_code", "partner.item_code") }} as itemset_key,
    head.item_code as parent_key,
    head.item_rank as head_rank,
    partner.item_rank,
    [head.item_key, partner.item_key] as item_keys,
    counts.count,
    counts.count = head.count as is_implied
from counts
inner join {{ items }} as head on counts.head_rank = head.item_rank
inner join {{ items }} as partner on counts.item_rank = partner.item_rank
where counts.count >= head.min_count
