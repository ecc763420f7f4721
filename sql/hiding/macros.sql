{% from "macros/exact.sql" import least_count %}

{#
A rule's bar: the least count at which it is minable, given the counts of its two sides.
So count - bar + 1 deletions of its right side hide it, also where a threshold is met exactly.
#}
{% macro bar(antecedent_count, consequent_count, thresholds) -%}
greatest(
    {{ thresholds.min_count }},
    {% if thresholds.min_lift %}
    {{ least_count(
        "cast(" ~ antecedent_count ~ " as hugeint) * " ~ consequent_count,
        thresholds.min_lift / thresholds.baskets
    ) }},
    {% endif %}
    {{ least_count(antecedent_count, thresholds.min_confidence) }}
)
{%- endmacro %}

{# The least confidence at which a rule is minable. A least lift is a least confidence too. #}
{% macro confidence_bar(consequent_count, thresholds) -%}
greatest(
    {{ thresholds.min_confidence }},
    {{ (thresholds.min_lift or 0) / thresholds.baskets }} * {{ consequent_count }}
)
{%- endmacro %}
