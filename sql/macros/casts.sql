{# Every column. `casts` gives some of them, each with a new type. #}
{% macro with_casts(casts) -%}
*
{% if casts %}
replace (
    {% for column, type in casts %}
    cast({{ column }} as {{ type }}) as {{ column }},
    {% endfor %}
)
{% endif %}
{%- endmacro %}
