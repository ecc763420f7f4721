{# A weight is a whole number of 2^-40, so that sums are exact in any order. #}
{% macro in_grains(weight) -%}
round(({{ weight }}) * {{ 2 ** 40 }}) / {{ 2 ** 40 }}
{%- endmacro %}

{# Below this, a weight cannot be told from the solver's error. #}
{% macro is_positive(weight) -%}
{{ weight }} > 1e-9
{%- endmacro %}

{# One row per item, with what its count takes from a similarity. As in a cosine, but with three
   quarters of that on the neighbor's side: best-sellers go with everything, and say little. #}
{% macro discounts(items) -%}
select *, sqrt(sqrt(count)) as as_item, sqrt(sqrt(count)) * sqrt(count) as as_neighbor
from {{ items }}
{%- endmacro %}

{# In whole trillionths, from the baskets that two rows of `discounts` share. #}
{% macro similarity(count, own, other, damping) -%}
cast(1e12 * {{ count }} / ({{ own }}.as_item * {{ other }}.as_neighbor + {{ damping }}) as bigint)
{%- endmacro %}
