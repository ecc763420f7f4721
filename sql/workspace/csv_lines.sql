-- One line of CSV per row.
{% from "macros/text_formats.sql" import csv_field, spreadsheet_cell %}
with cells as (
    select
        {% for column in columns %}
        {{ spreadsheet_cell(column.name, column.type) }}
            as cell_{{ loop.index }}{{ "," if not loop.last else "" }}
        {% endfor %}
    from {{ rows }}
)

select
    concat_ws(
        ','
        {% for column in columns %}
        , {{ csv_field("cell_" ~ loop.index) }}
        {% endfor %}
    ) as line
from cells
