{% from "macros/exact.sql" import least_count %}

{# An aggregate over a basket's lines: how often it counts. A whole number, so that sums are exact,
   in the type that is quickest to add. #}
{% macro basket_weight(weighting) -%}
{% if weighting %}
cast(least(
    {{ weighting.whole }}, ({{ weighting.whole * weighting.usual_length - 1 }} + count(*)) // count(*)
) as double)
{%- else %}
1
{%- endif %}
{%- endmacro %}

{% macro min_count(baskets, support) -%}
greatest({{ support.count }}, {{ least_count(baskets, support.share) }})
{%- endmacro %}
