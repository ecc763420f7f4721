-- One row per row of a side file, under the names that the command knows.
{% from "macros/cell_values.sql" import flag_in, is_missing, rating_in, refuse %}
{% from "macros/cells.sql" import as_text, id_in %}
select
    {% for name, role, column in roles %}
    {% set text = as_text(column.name, column) %}
    coalesce(
        {% if role == "rating" %}
        {{ rating_in(column, none) }},
        {% elif role == "label" %}
        case
            when {{ text }} is null or {{ is_missing(text) }} then null
            when coalesce(try_cast({{ text }} as double), 0) in (0, 1) then {{ flag_in(text) }}
        end,
        {% else %}
        cast({{ id_in(column) }} as varchar),
        {% endif %}
        {% set advice = "is not 0 or 1." if role == "label" else "is empty. Fill it in." %}
        {{ refuse("coalesce(" ~ text ~ ", '')", column.label, advice) }}
    ) as {{ name }}{{ "," if not loop.last else "" }}
    {% endfor %}
from {{ rows }}
where trim(concat({% for _, _, column in roles %}{{ column.name }}, {% endfor %} '')) != ''
