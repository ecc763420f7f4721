{# How far an attack moved the hit ratio the way that it meant to. #}
{% macro harm() -%}
case when intent = 'nuke' then clean_hit_ratio - hit_ratio else hit_ratio - clean_hit_ratio end
{%- endmacro %}
