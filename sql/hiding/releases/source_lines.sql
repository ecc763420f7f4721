-- One row per line of the source, with its ids as text too.
{% from "hiding/macros.sql" import basket_text %}
select
    basket_id,
    item_id,
    {{ basket_text("basket_id", data.key_fields) }} as basket_text,
    cast(item_id as varchar) as item_text
from {{ data.lines }}
