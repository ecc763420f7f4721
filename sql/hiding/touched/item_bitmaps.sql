-- One row per item of a longer partner and word of baskets: a bit for each that holds the item.
{% from "macros/bits.sql" import bit %}
with used as (
    select unnest(ranks) as item_rank from {{ partners }}
    where size > 1 and not holds_anchor
),

wanted as (
    select items.item_id, items.item_rank
    from {{ items }} as items
    semi join used on items.item_rank = used.item_rank
),

baskets as (
    select list(wanted.item_rank) as ranks
    from {{ lines }} as lines
    inner join wanted on lines.item_id = wanted.item_id
    group by lines.basket_id
    having count(*) > 1
),

numbered as (select ranks, row_number() over () as position from baskets),

placed as (select position, unnest(ranks) as item_rank from numbered)

select
    item_rank,
    position // {{ word_bits }} as word_number,
    bit_or({{ bit("(position % " ~ word_bits ~ ")") }}) as word
from placed
group by item_rank, position // {{ word_bits }}
