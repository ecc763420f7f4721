-- One row per line to write, with quotes where the source has them always, or a cell needs them.
{% set dialect = file.dialect %}
{% macro written(cell, is_quoted) -%}
case
    when coalesce({{ cell }}, '') = ''
        then {{ "'\"\"'" if is_quoted and dialect.quotes_empty else "''" }}
    {% if dialect.separator != "::" %}
    when
        {{ is_quoted }} or contains({{ cell }}, {{ dialect.separator }})
        or contains({{ cell }}, '"') or contains({{ cell }}, chr(10))
        {% if file.marks.backslash_escapes %}
        then '"' || replace(replace({{ cell }}, '\', '\\'), '"', '\"') || '"'
        {% else %}
        then '"' || replace({{ cell }}, '"', '""') || '"'
        {% endif %}
    {% endif %}
    else {{ cell }}
end
{%- endmacro %}
with lines as (
    select
        robustsql_row,
        cast([
            {% for column, is_quoted in quoting %}{{ written(column, is_quoted) }}, {% endfor %}
        ] as varchar[])
        {% if dialect.holds_baskets %}
        || list_transform(items, lambda item: {{ written("item", quotes_items) }})
        {% endif %}
        as cells
    from {{ rows }}
),

padded as (
    select
        robustsql_row,
        {% if not dialect.holds_baskets %}
        cells
        {% elif dialect.is_padded %}
        list_resize(
            cells, greatest(max(len(cells)) over (), {{ header_width }}), {{ dialect.padding }}
        ) as cells
        {% elif dialect.ends_with_separator %}
        cells || [''] as cells
        {% else %}
        cells
        {% endif %}
    from lines
)

-- In "a, b", the space belongs to the separator: it must not start the line once "a" is gone.
select
    {{ "ltrim" if dialect.holds_baskets else "" }}(array_to_string(cells, {{ dialect.separator }}))
    as line
from padded
-- An empty row could be taken for a gap.
where array_to_string(cells, '') != ''
order by robustsql_row
