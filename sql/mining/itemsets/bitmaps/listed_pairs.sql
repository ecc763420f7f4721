-- One row per pair that the listed baskets hold often enough for its head's `min_count`.
--
-- Only the heads with a full bucket of shared partners are listed again, and only the partners
-- that may be in such a bucket are counted. The partners of a common head share none.
{% from "macros/bits.sql" import bit %}
{% from "macros/pairs.sql" import packed %}
{% set exact = buckets.count - buckets.shared %}
{# The rank of the commonest partner that shares a bucket. #}
{% set first_shared = items.rows - 1 - exact %}
with buckets as (
    select *, bucket < {{ exact }} or head_rank >= {{ items.rows - 1 - buckets.count }} as is_exact
    from {{ pair_buckets }}
),

unsure as (
    select
        head_rank,
        min_count,
        bit_or({{ bit("((bucket - " ~ exact ~ ") % " ~ buckets.word_bits ~ ")") }}) as full_bits
    from buckets
    where not is_exact
    group by head_rank, min_count
),

heads as (
    select ranks, unnest(ranks) as head_rank from {{ basket_ranks }}
    where len(ranks) <= {{ longest_listed }}
),

listed as (
    select heads.head_rank, unsure.full_bits, unnest(heads.ranks) as item_rank
    from heads
    inner join unsure on heads.head_rank = unsure.head_rank
),

recounts as (
    select {{ packed("head_rank", "item_rank", items) }} as pair, count(*) as count
    from listed
    where
        head_rank < item_rank and item_rank <= {{ first_shared }}
        and (full_bits >> (abs({{ first_shared }} - item_rank) % {{ buckets.word_bits }})) & 1 = 1
    group by all
)

select head_rank, {{ items.rows }} - 1 - bucket as item_rank, count from buckets
where is_exact
union all
select unsure.head_rank, recounts.pair % {{ items.rows }} as item_rank, recounts.count
from recounts
inner join unsure on recounts.pair // {{ items.rows }} = unsure.head_rank
where recounts.count >= unsure.min_count
