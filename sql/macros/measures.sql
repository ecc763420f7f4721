{# Measures of a rule, from its count, antecedent_count, consequent_count and baskets. #}

{% macro confidence() -%}
count / antecedent_count
{%- endmacro %}

{% macro lift() -%}
count * baskets / (antecedent_count * consequent_count)
{%- endmacro %}

{# Leverage times baskets squared: an integer, so its sign is exact. #}
{% macro excess() -%}
(count * baskets - antecedent_count * consequent_count)
{%- endmacro %}

{% macro ratio_or(top, bottom, otherwise) -%}
case when {{ bottom }} = 0 then {{ otherwise }} else ({{ top }}) / ({{ bottom }}) end
{%- endmacro %}

{% macro chi_square() -%}
{{ ratio_or(
    "baskets * pow(" ~ excess() ~ ", 2)",
    "cast(antecedent_count * (baskets - antecedent_count) as double)
        * (consequent_count * (baskets - consequent_count))",
    0
) }}
{%- endmacro %}
