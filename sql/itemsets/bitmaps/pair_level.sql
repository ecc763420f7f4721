-- One row per frequent pair, counted by listing the pairs of each basket.
{% from "macros/bits.sql" import toggled %}
{% set pair_type = "integer" if items.rows < 46000 else "bigint" %}
with heads as (
    select ranks, unnest(ranks) as head_rank from {{ basket_ranks }}
),

listed as (
    select head_rank, unnest(ranks) as item_rank from heads
),

counts as (
    select
        cast(head_rank as {{ pair_type }}) * {{ items.rows }} + item_rank as pair,
        count(*) as count
    from listed
    where head_rank < item_rank
    group by all
    having count(*) >= {{ min_count }}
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
inner join {{ items }} as head on counts.pair // {{ items.rows }} = head.item_rank
inner join {{ items }} as partner on counts.pair % {{ items.rows }} = partner.item_rank
where counts.count >= head.min_count
