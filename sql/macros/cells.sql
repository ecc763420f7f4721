{# Reads the cells of a source. A `column` says what kind of values it has, and how to tidy them. #}

{% macro as_text(value, column) -%}
{% if column.kind == "json" %}({{ value }} ->> '$'){% else %}cast({{ value }} as varchar){% endif %}
{%- endmacro %}

{% macro tidied(value, column) -%}
{% set plain = "replace(nfc_normalize(" ~ value ~ "), chr(160), ' ')" %}
{% set composed = plain if column.tidying.lookalikes else value %}
{% if column.tidying.tabs %}
trim({{ composed }}, ' ' || chr(9) || chr(10))
{%- elif column.tidying.spaces or column.syntax %}
trim({{ composed }})
{%- else %}
{{ composed }}
{%- endif %}
{%- endmacro %}

{% macro without_point_zero(text) -%}
case
    when ends_with({{ text }}, '.0') and regexp_full_match({{ text }}, '[0-9]+[.]0')
        then replace({{ text }}, '.0', '')
    else {{ text }}
end
{%- endmacro %}

{# A value as an id: null if it is empty. #}
{% macro id_of(value, column) -%}
{% if column.kind in ("text", "enum", "json") %}
{% set text = tidied(as_text(value, column), column) %}
{% set spelled = without_point_zero(text) if column.tidying.point_zeros else text %}
{% if column.tidying.errors %}
nullif(nullif(nullif(nullif({{ spelled }}, '#N/A'), '\N'), 'NULL'), '')
{%- else %}
nullif({{ spelled }}, '')
{%- endif %}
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
{% if not column.syntax %}
{{ column.name }}
{%- elif column.syntax.opening %}
{{ bracketed_list(tidied(column.name, column), column) }}
{%- else %}
string_split({{ column.name }}, {{ column.syntax.separator }})
{%- endif %}
{%- endmacro %}

{# Python's, JSON's, R's and PostgreSQL's lists differ only in their brackets and quotes. #}
{% macro bracketed_list(text, column) -%}
{% set syntax = column.syntax %}
case
    when
        starts_with({{ text }}, {{ syntax.opening }})
        and ends_with({{ text }}, {{ syntax.closing }})
        then list_transform(
            regexp_extract_all(
                {{ text }}[{{ syntax.opening | length + 1 }}:-{{ syntax.closing | length + 1 }}]
                || {{ syntax.separator }},
                concat(
                    '(?s)\s*(''(?:[^''\\]|\\.)*''|"(?:[^"\\]|\\.)*"|.*?)\s*[',
                    {{ "'\\s'" if syntax.separator == " " else syntax.separator }},
                    ']'
                ),
                1
            ),
            lambda part: {{ unquoted("part") }}
        )
    when lower({{ text }}) not in ('', 'na', 'nan', 'null', 'none', 'set()') then error(concat(
        'robustsql: ', to_json(left({{ text }}, 40)), ' in the column ', {{ column.label }},
        ' is not a list in brackets, as the others are. Mend it, or give --layout long.'
    ))
end
{%- endmacro %}

{# Escapes are read as JSON's, once Python's own two are respelled. #}
{% macro unquoted(part) -%}
case
    when {{ part }} in ('None', 'nan', 'NaN', 'null', 'NULL') then null
    when not regexp_full_match({{ part }}, '(?s)''.*''|".*"') then {{ part }}
    when not contains({{ part }}, '\') then {{ part }}[2:-2]
    else (concat(
        '"',
        replace(replace(replace(replace(replace(
            {{ part }}[2:-2], '\\', '\u005c'), '\''', ''''), '\"', '"'), '"', '\"'), '\x', '\u00'
        ),
        '"'
    ) ->> '$')
end
{%- endmacro %}

{# A list of items as the text of a cell, in the column's own syntax. #}
{% macro list_text(cells, column) -%}
{% set syntax = column.syntax %}
{% if not syntax.opening %}
trim(array_to_string({{ cells }}, {{ syntax.separator }}))
{%- else %}
concat(
    {{ syntax.opening }},
    array_to_string(
        list_transform(
            {{ cells }},
            lambda part: case
                {% if syntax.quote == "'" %}
                when not contains(part, '''') then '''' || replace(part, '\', '\\') || ''''
                {% else %}
                when {{ not syntax.quote }} and not regexp_matches(part, '^''|["\\,;|{}]') then part
                {% endif %}
                else cast(to_json(part) as varchar)
            end
        ),
        {{ syntax.separator }} || {{ syntax.gap }}
    ),
    {% if syntax.opening == "(" %}
    case when len({{ cells }}) = 1 then ',' end,
    {% endif %}
    {{ syntax.closing }}
)
{%- endif %}
{%- endmacro %}

{% macro texts_of(columns) -%}
[{% for column in columns %}{{ as_text(column.name, column) }}, {% endfor %}]
{%- endmacro %}
