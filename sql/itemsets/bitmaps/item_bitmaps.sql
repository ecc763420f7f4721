-- One row per frequent item and chunk of baskets: a bit for each basket that holds the item.
{% from "macros/bits.sql" import chunk_of, words_of %}
with numbered as (
    select ranks, row_number() over (partition by scenario) - 1 as position
    from {{ basket_ranks }}
),

lines as (
    select position, unnest(ranks) as item_rank from numbered
)

select
    items.item_code as itemset_key,
    {{ chunk_of("lines.position", words) }} as chunk,
    {{ words_of("lines.position", words) }}
from lines
inner join {{ items }} as items on lines.item_rank = items.item_rank
group by all
