-- One row per basket and deletable item in it, as one reader takes them, with its random lot.
{% from "macros/random.sql" import random_bits %}
select
    read_basket as basket_id,
    read_item as item_id,
    {{ random_bits(seed, "lot", ["read_basket_text", "cast(read_item as varchar)"]) }} as lot,
    bool_or(is_released) as is_released,
    not bool_or(is_released or is_last) as is_free
from {{ open_lines }}
group by read_basket, read_item, read_basket_text
