-- One row per distinct basket: its frequent items as bits, and how many baskets are like it.
{% from "macros/bits.sql" import bit, word_type %}
{% from "mining/itemsets/macros.sql" import by_number %}
{% set item_bit = bit("items.item_rank", items.rows) %}
with {% if baskets.listed %}
bits as (
    {{ by_number(baskets.listed, items, item_bit, 0) }}
),

{% endif %}
masks as (
    {% if baskets.listed %}
    select list_bit_or(list_select(bits.by_number, baskets.numbers)) as rest
    from {{ baskets.listed.lists }} as baskets
    cross join bits
    {% else %}
    select bit_or({{ item_bit }}) as rest
    from {{ baskets.lines }} as lines
    inner join {{ items }} as items on lines.item_id = items.item_id
    group by lines.basket_id
    {% endif %}
)

select cast(0 as {{ word_type(items.rows) }}) as itemset_key, rest, count(*) as weight
from masks
group by rest
