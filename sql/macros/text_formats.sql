{# Values as they are written in CSV and JSON. #}

{# Text that a spreadsheet would run as a formula gets a leading quote. Numbers stay as they are. #}
{% macro no_formula(text) -%}
case
    when
        regexp_matches({{ text }}, '^(\s*[-+=@]|[\t\r])')
        and not regexp_full_match({{ text }}, '[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?')
        then '''' || {{ text }}
    else {{ text }}
end
{%- endmacro %}

{# A column of a DuckDB type as the text of a spreadsheet's cell. A list is a JSON array. #}
{% macro spreadsheet_cell(column, type) -%}
{% if type.endswith(("]", ")")) and not type.startswith(("DECIMAL", "ENUM")) %}
{{ valid_json(column) }}
{% elif type in ("DOUBLE", "FLOAT", "INTEGER", "BIGINT") %}
cast({{ column }} as varchar)
{% else %}
{{ no_formula("cast(" ~ column ~ " as varchar)") }}
{% endif %}
{%- endmacro %}

{# Null is an empty field, and empty text is a pair of quotes. #}
{% macro csv_field(text) -%}
case
    when {{ text }} is null then ''
    when {{ text }} = '' or regexp_matches({{ text }}, '[",\r\n]')
        then '"' || replace({{ text }}, '"', '""') || '"'
    else {{ text }}
end
{%- endmacro %}

{# DuckDB writes Infinity and NaN bare, which JSON forbids, so they become strings. Each match
   steps over whole strings, and the NaN added at the end keeps the last one from starting in one. #}
{% macro valid_json(value) -%}
{% set text = "cast(to_json(" ~ value ~ ") as varchar)" %}
case
    when regexp_matches({{ text }}, 'Infinity|NaN')
        then left(regexp_replace(
            {{ text }} || 'NaN', '((?:"(?:[^"\\]|\\.)*"|[^"])*?)(-?Infinity|NaN)', '\1"\2"', 'g'
        ), -5)
    else {{ text }}
end
{%- endmacro %}
