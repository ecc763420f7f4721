{# Whether a list holds any item of a table that has an `item_id`. #}
{% macro holds_any(list, table) -%}
list_has_any({{ list }}, (select list(item_id) from {{ table }}))
{%- endmacro %}
