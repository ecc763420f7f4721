{# A rule's confidence, had `shrinkage` more baskets held its antecedent, and its consequent only by
   chance. Two baskets out of two then count for less than 80 out of 100. #}
{% macro strength(count, antecedent_count, consequent_count, baskets, shrinkage) -%}
(
    ({{ count }} + {{ shrinkage }} * {{ consequent_count }} / {{ baskets }})
    / ({{ antecedent_count }} + {{ shrinkage }})
)
{%- endmacro %}

{# A strength in whole trillionths, so that equal strengths compare equal. #}
{% macro in_trillionths(strength) -%}
cast({{ strength }} * 1e12 as bigint)
{%- endmacro %}
