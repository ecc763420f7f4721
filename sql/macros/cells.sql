{# Reads the cells of a source. A `column` says what kind of values it has, and how to tidy them. #}

{% macro as_text(value, column) -%}
{% if column.kind == "json" %}({{ value }} ->> '$'){% else %}cast({{ value }} as varchar){% endif %}
{%- endmacro %}

{% macro tidied(value, column) -%}
{% set plain = "replace(nfc_normalize(" ~ value ~ "), chr(160), ' ')" %}
{% set composed = plain if column.tidying.lookalikes else value %}
{% if column.tidying.tabs %}
trim({{ composed }}, ' ' || chr(9))
{%- elif column.tidying.spaces or column.list_separator %}
trim({{ composed }})
{%- else %}
{{ composed }}
{%- endif %}
{%- endmacro %}

{# A value as an id: null if it is empty. #}
{% macro id_of(value, column) -%}
{% if column.kind in ("text", "enum", "json") %}
nullif({{ tidied(as_text(value, column), column) }}, '')
{%- elif column.kind in ("float", "double") %}
case when not isnan({{ value }}) then {{ value }} end
{%- else %}
{{ value }}
{%- endif %}
{%- endmacro %}

{% macro id_in(column) -%}
{{ id_of(column.name, column) }}
{%- endmacro %}

{# The id of a row's basket or user. A key of several columns is a struct. #}
{% macro owner_of(shape) -%}
{% if not shape.owner %}
robustsql_row
{%- elif shape.owner | length == 1 %}
{{ id_in(shape.owner[0]) }}
{%- else %}
case
    when {% for column in shape.owner %}{{ id_in(column) }} is not null and {% endfor %} true
        then struct_pack(
            {% for column in shape.owner %}
            {{ column.name }} := {{ id_in(column) }}{{ "," if not loop.last else "" }}
            {% endfor %}
        )
end
{%- endif %}
{%- endmacro %}

{# The list that a cell holds, or spells out. #}
{% macro list_in(column) -%}
{% if column.list_separator == "[" %}
cast(nullif(trim({{ column.name }}), '') as varchar[])
{%- elif column.list_separator %}
string_split({{ column.name }}, {{ column.list_separator }})
{%- else %}
{{ column.name }}
{%- endif %}
{%- endmacro %}

{% macro texts_of(columns) -%}
[{% for column in columns %}{{ as_text(column.name, column) }}, {% endfor %}]
{%- endmacro %}
