-- One row per thing to hide, without the spaces around its ids.
{% macro trimmed(ids) -%}
list_sort(list_distinct(list_transform({{ ids }}, lambda id: trim(id))))
{%- endmacro %}
select
    secret_key,
    kind,
    {{ trimmed("antecedent") }} as antecedent,
    {{ trimmed("consequent") }} as consequent
from {{ secrets }}
