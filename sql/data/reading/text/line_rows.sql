-- One row per line, in cells. On a basket's line, the cells after the columns are its items.
{% set dialect = file.dialect %}
with {% if dialect.padding %}
unpadded as (
    select
        robustsql_row,
        regexp_replace(
            line,
            concat(
                '((^|', {{ pattern }}, ') *', {{ dialect.padding }}, ' *)+(', {{ pattern }}, ')*$'
            ),
            ''
        ) as line
    from {{ lines }}
),

{% endif %}
split as (
    select
        robustsql_row,
        {% if file.marks.quotes %}
        list_transform(
            regexp_extract_all(
                line || {{ dialect.separator }},
                {# Spaces that are the separator cannot also be padding. #}
                {% set padding = "''" if dialect.separator == " " else "' *'" %}
                concat('(', {{ padding }}, '"(?:[^"]|"")*"', {{ padding }}, '|.*?)', {{ pattern }}),
                1
            ),
            lambda cell: case
                when not starts_with(ltrim(cell), '"') then cell
                when regexp_full_match(trim(cell), '"([^"]|"")*"')
                    then replace(trim(cell)[2:-2], '""', '"')
                else error(concat(
                    'robustsql: the quote in ', to_json(left(cell, 40)), ' is not closed on its ',
                    'line. Close it, or double it inside quotes.'
                ))
            end
        ) as cells
        {% else %}
        string_split(line, {{ dialect.separator }}) as cells
        {% endif %}
    from {{ "unpadded" if dialect.padding else lines }}
),

filled as (
    select
        robustsql_row,
        {% if dialect.separator == " " %}
        list_filter(cells, lambda cell: cell != '') as cells
        {% else %}
        cells
        {% endif %}
    from split
)

select
    {% for column in columns %}
    cells[{{ loop.index }}] as {{ column }},
    {% endfor %}
    {% if dialect.holds_baskets %}
    {{ "cells[" ~ (columns | length + 1) ~ ":]" if columns else "cells" }} as items,
    {% endif %}
    robustsql_row
from filled
{% if not dialect.holds_baskets %}
where case
    when len(cells) <= {{ columns | length }} then true
    else error(concat(
        'robustsql: the line ', to_json(left(array_to_string(cells, ' '), 60)),
        ' has more cells than the table. Quote it, or give --separator or --layout.'
    ))
end
{% endif %}
