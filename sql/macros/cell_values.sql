{# Reads numbers, flags and ratings from the cells of a source. #}
{% from "macros/cells.sql" import as_text, id_of, without_point_zero %}

{# Stops the load. The prefix marks the message as one for the user. #}
{% macro refuse(value, name, advice) -%}
error(concat(
    'robustsql: ', to_json(left({{ value }}, 40)), ' in the column ', {{ name }}, ' {{ advice }}'
))
{%- endmacro %}

{% macro is_missing(text) -%}
lower(trim({{ text }})) in ('', 'na', 'n/a', '#n/a', 'nan', 'null', 'none', '?', '-', '\n')
{%- endmacro %}

{# A number, also with a decimal comma. "1,500" is left unread: it could be either. #}
{% macro number_in(text) -%}
coalesce(
    try_cast({{ text }} as double),
    case
        when not regexp_matches({{ text }}, '^\s*-?[1-9]\d{0,2},\d{3}\s*$')
            then try_cast(replace(trim({{ text }}), ',', '.') as double)
    end
)
{%- endmacro %}

{# Whether text says yes, or null if it says neither yes nor no. #}
{% macro flag_in(text) -%}
case
    when {{ text }} = '0' or {{ text }} is null then false
    when {{ text }} = '1' or lower(trim({{ text }})) in ('true', 't', 'yes', 'y', 'x') then true
    when lower(trim({{ text }})) in ('false', 'f', 'no', 'n') or {{ is_missing(text) }} then false
    else {{ number_in(text) }} > 0
end
{%- endmacro %}

{# Whether a cell of a one-hot table puts its item in the basket. #}
{% macro is_present(text, name) -%}
coalesce(
    {{ flag_in(text) }},
    {{ refuse(text, name, "is neither yes nor no. If that column is the id, give --basket-col. "
        ~ "For items such as column=value, give --layout attributes.") }}
)
{%- endmacro %}

{# A cell as the item column=value. The word "none" is a value here. #}
{% macro attribute_in(column) -%}
{% set text = "cast(" ~ id_of(column.name, column) ~ " as varchar)" %}
case
    when {{ text }} not in ('?', 'NA', 'N/A', 'NaN', 'nan', 'null', 'NULL')
        then {{ column.label }} || '=' || {{ without_point_zero(text) }}
end
{%- endmacro %}

{# A rating as a double, or null where there is none. #}
{% macro rating_in_text(text, name, not_rated) -%}
case
    {% if not_rated %}
    when trim({{ text }}) = {{ not_rated }} then null
    when {{ number_in(text) }} = try_cast({{ not_rated }} as double) then null
    {% endif %}
    when abs(try_cast({{ text }} as double)) < 1e9 then try_cast({{ text }} as double)
    when {{ text }} is null or {{ is_missing(text) }} then null
    when abs({{ number_in(text) }}) < 1e9 then {{ number_in(text) }}
    else {{ refuse(text, name, "is not a rating. If it means no rating, give --not-rated.") }}
end
{%- endmacro %}

{% macro rating_in(column, not_rated) -%}
{% set value = "cast(" ~ column.name ~ " as double)" %}
{% set text = as_text(column.name, column) %}
{% if column.kind in ("number", "double", "boolean") %}
case
    {% if not_rated %}
    when {{ value }} = try_cast({{ not_rated }} as double) then null
    {% endif %}
    when abs({{ value }}) < 1e9 then {{ value }}
    when not isnan({{ value }}) then {{ refuse(text, column.label, "is too large for a rating.") }}
end
{%- else %}
{{ rating_in_text(text, column.label, not_rated) }}
{%- endif %}
{%- endmacro %}

{# Of a row of purchases: 0 if nothing was bought, -1 for a return, and else 1. #}
{% macro purchase_sign(shape) -%}
{% if shape.rating %}
case when {{ rating_in(shape.rating, shape.not_rated) }} is null then 0 else 1 end
{%- elif shape.quantity %}
{% set name = shape.quantity.name %}
{% set is_typed = shape.quantity.kind in ("number", "float", "double") %}
{% set quantity = name if is_typed else number_in(as_text(name, shape.quantity)) %}
case
    when {{ quantity }} > 0 then 1
    when {{ quantity }} = 0 then 0
    when {{ quantity }} < 0 then -1
    else 1
end
{%- else %}
1
{%- endif %}
{%- endmacro %}

{% macro is_bought(shape) -%}
({{ "1" if shape.holds_ratings else purchase_sign(shape) }}) != 0
{%- endmacro %}

{# A cell of text as the type that its whole column was found to have. #}
{% macro typed(value, column, type) -%}
{% if type == "double" %}
nullif({{ number_in(value) }}, cast('nan' as double))
{%- elif type == "varchar" %}
{{ id_of(value, column) }}
{%- else %}
try_cast({{ value }} as {{ {"bigint": "bigint", "date": "date", "timestamp": "timestamp"}[type] }})
{%- endif %}
{%- endmacro %}

{# Whether a cell of a wide table holds a purchase, or a rating. #}
{% macro is_filled(text, shape) -%}
{% if shape.holds_ratings %}
{{ rating_in_text(text, "''", shape.not_rated) }} is not null
{%- else %}
{{ flag_in(text) }}
{%- endif %}
{%- endmacro %}

{# Every column, with those among the (column, type) pairs read as that type. #}
{% macro typed_columns(types) -%}
*
{%- if types %} replace (
    {% for column, type in types %}
    {{ typed(column.name, column, type) }} as {{ column.name }},
    {% endfor %}
)
{%- endif %}
{%- endmacro %}
