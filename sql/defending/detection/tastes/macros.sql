{% from "macros/segments.sql" import per_segment %}

{# An expression once for each direction of taste, whose number takes the place of each `#`. #}
{% macro per_direction(expression, directions, separator=",") -%}
{{ per_segment(expression, directions, separator) }}
{%- endmacro %}

{# Places are whole numbers, of which this many make a standard deviation. So sums are exact. #}
{% macro place_unit() -%}
1024
{%- endmacro %}
