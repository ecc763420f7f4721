-- One row per line that one reader sees, with the basket and the item that they take it for.
{% from "hiding/macros.sql" import basket_text, spelled %}
{% set has_own_baskets = reading.releases == "alone" and not reading.basket %}
{% if reading.is_plain %}
select
    *,
    basket_id as read_basket,
    item_id as read_item,
    {{ basket_text("basket_id", data.key_fields) }} as read_basket_text
from {{ data.lines }}
{% else %}
with linked as (
    select
        basket_id,
        item_id,
        {{ "points," if data.unit else "" }}
        {% if reading.basket %}
        {{ reading.basket.name }}
        {% elif reading.releases == "stacked apart" %}
        if(has_own_ids, concat_ws(chr(30), release, basket_text), basket_text)
        {% else %}
        basket_text
        {% endif %}
            as read_basket_text,
        {{ "basket_id" if has_own_baskets else "read_basket_text" }} as read_basket,
        {{ spelled(column, reading.spelling) }} as read_item
    from {{ every_line }}
    where
        {{ "release = 0" if reading.releases == "alone" else "true" }}
        {% if reading.group_id is not none %}
        and {{ data.columns.group.name }} = {{ reading.group_id }}
        {% endif %}
)

select * from linked
where read_basket is not null and read_item is not null
{% endif %}
