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
