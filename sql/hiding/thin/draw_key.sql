-- A digest of the lines that may be deleted and of those that were. A recipient lacks the deleted
-- ones, so cannot work it out.
{% from "macros/random.sql" import random_bits %}
{% from "hiding/macros.sql" import basket_text %}
with lines as (
    select read_basket_text as basket, cast(read_item as varchar) as item from {{ open_lines }}
    union all
    select {{ basket_text("basket_id", key_fields) }} as basket, cast(item_id as varchar) as item
    from {{ edits }}
)

select sum({{ random_bits(0, "draw key", ["basket", "item"]) }}) as draw_key from lines
