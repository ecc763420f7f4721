{# A list of items as the user knows them. Its query must also join `known_items`. #}
{% macro shown(items, labels) -%}
{% if labels %}
list_transform({{ items }}, lambda id: list_extract(known.labels, list_position(known.ids, id)))
{% else %}
{{ items }}
{% endif %}
{%- endmacro %}

{% macro known_items(labels) -%}
{% if labels %}
cross join (
    select list(item_id order by item_id) as ids, list(label order by item_id) as labels
    from {{ labels }}
) as known
{% endif %}
{%- endmacro %}

{# One row, whose list `by_number` has a value of the frequent `items` for each listed item. #}
{% macro by_number(listed, items, value, otherwise) -%}
select list(coalesce({{ value }}, {{ otherwise }}) order by numbered.item_number) as by_number
from {{ listed.item_numbers }} as numbered
left join {{ items }} as items on numbered.item_id = items.item_id
{%- endmacro %}
