-- One row per line that is left of an item that one reader's secrets may cost.
--
-- A line that was released before cannot be taken back, nor can the last of a basket go unless
-- `may_empty`.
{% from "hiding/macros.sql" import mined_item %}
with deletable as (select unnest(consequent) as item_id from {{ secrets }}),

named as (
    select
        basket_id,
        item_id,
        read_basket,
        read_basket_text,
        {{ mined_item("read_item", has_ratings) }} as read_item
    from {{ links }}
),

remaining as (
    select named.*
    from named
    semi join deletable on named.read_item = deletable.item_id
    anti join {{ edits }} as edits
        on named.basket_id = edits.basket_id and named.item_id = edits.item_id
){% if not may_empty %},

sizes as (
    select lines.basket_id, count(*) as size
    from {{ lines }} as lines
    semi join remaining on lines.basket_id = remaining.basket_id
    anti join {{ edits }} as edits
        on lines.basket_id = edits.basket_id and lines.item_id = edits.item_id
    group by lines.basket_id
){% endif %}


select
    remaining.*,
    {{ "0" if may_empty else "coalesce(sizes.size, 0)" }} as basket_size,
    remaining.basket_id is null
    {% if released %}
    or released.basket_id is not null
    {% endif %}
        as is_released,
    basket_size = 1 as is_last
from remaining
{% if not may_empty %}
left join sizes on remaining.basket_id = sizes.basket_id
{% endif %}
{% if released %}
left join {{ released }} as released
    on remaining.basket_id = released.basket_id and remaining.item_id = released.item_id
{% endif %}
