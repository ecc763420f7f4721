-- One row per rule whose two sides meet the constraints.
{% from "macros/lists.sql" import holds_any %}
{% macro meets(column, side) -%}
len({{ column }}) >= {{ side.min_length }}
{% if side.max_length %}
and len({{ column }}) <= {{ side.max_length }}
{% endif %}
{% if side.required %}
and {{ holds_any(column, side.required) }}
{% endif %}
{% if side.barred %}
and not {{ holds_any(column, side.barred) }}
{% endif %}
{%- endmacro %}
select * from {{ rules }}
where {{ meets("antecedent", antecedent) }} and {{ meets("consequent", consequent) }}
