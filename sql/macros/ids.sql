{# Sort keys that put ids in one order whether they were read as numbers or as text. #}
{% macro id_order(id) -%}
try_cast(cast({{ id }} as varchar) as double) nulls last, cast({{ id }} as varchar)
{%- endmacro %}
