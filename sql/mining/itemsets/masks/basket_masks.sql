-- One row per distinct basket: its frequent items as bits, and how many baskets are like it.
{% from "macros/bits.sql" import bit, word_type %}
with masks as (
    select bit_or({{ bit("items.item_rank", items.rows) }}) as rest
    from {{ lines }} as lines
    inner join {{ items }} as items on lines.item_id = items.item_id
    group by lines.basket_id
)

select cast(0 as {{ word_type(items.rows) }}) as itemset_key, rest, count(*) as weight
from masks
group by rest
