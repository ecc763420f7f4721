-- One row per frequent pair, counted by listing the pairs of each basket.
{% from "macros/bits.sql" import toggled %}
{% from "macros/pairs.sql" import packed %}
with listed as (
    select heads.head_rank, unnest(baskets.ranks) as item_rank
    from {{ heads }} as heads
    inner join {{ basket_ranks }} as baskets on heads.basket_key = cast(baskets.rowid as integer)
),

counts as (
    select {{ packed("head_rank", "item_rank", items) }} as pair, count(*) as count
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
