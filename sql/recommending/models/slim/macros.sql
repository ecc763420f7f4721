{# A weight is a whole number of 2^-40, so that sums are exact in any order. #}
{% macro in_grains(weight) -%}
round(({{ weight }}) * {{ 2 ** 40 }}) / {{ 2 ** 40 }}
{%- endmacro %}

{# Below this, a weight cannot be told from the solver's error. #}
{% macro is_positive(weight) -%}
{{ weight }} > 1e-9
{%- endmacro %}
