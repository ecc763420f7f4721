{% from "macros/cell_values.sql" import is_missing %}
{% from "macros/cells.sql" import as_text %}

{# A time as a double. It is NaN for text that cannot be read, or could be read in two ways. #}
{% macro time_in(column) -%}
{% set text = "trim(" ~ as_text(column.name, column) ~ ")" %}
{% if column.kind == "time" %}
epoch({{ column.name }})
{%- elif column.kind in ("number", "float", "double") %}
nullif(cast({{ column.name }} as double), cast('nan' as double))
{%- else %}
coalesce(
    nullif(try_cast({{ as_text(column.name, column) }} as double), cast('nan' as double)),
    case
        when {{ text }} is null or {{ is_missing(text) }} then null
        else coalesce(
            case
                {% if column.time_formats %}
                when regexp_matches({{ text }}, '^\d\d?[-/]')
                    then epoch(try_strptime(
                        replace({{ text }}, '-', '/'), {{ column.time_formats }}
                    ))
                {% endif %}
                when regexp_matches({{ text }}, '^\d{4}-.*:.* (UTC|[-+]\d\d:?\d\d)$')
                    then epoch(try_cast(
                        replace(replace(replace({{ text }}, ' UTC', '+00'), ' +', '+'), ' -', '-')
                        as timestamptz
                    ))
                when regexp_matches({{ text }}, '^\d{4}-.*:.*[-+]\d\d(:?\d\d)?$')
                    then epoch(try_cast({{ text }} as timestamptz))
                when regexp_matches({{ text }}, '^\d{4}[-/]')
                    then epoch(try_cast({{ text }} as timestamp))
                when regexp_matches({{ text }}, '\d{4}')
                    then epoch(try_strptime({{ text }}, [
                        '%d.%m.%Y', '%d.%m.%Y %H:%M', '%d.%m.%Y %H:%M:%S',
                        '%d %b %Y %H:%M', '%d %b %Y %H:%M:%S',
                        '%d %b %Y', '%d-%b-%Y', '%b %d, %Y', '%d %B %Y', '%B %d, %Y'
                    ]))
            end,
            cast('nan' as double)
        )
    end
)
{%- endif %}
{%- endmacro %}
