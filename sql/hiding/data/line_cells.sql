-- One row per line and set of values that its rows have in the other covered columns.
{% from "macros/cell_values.sql" import is_bought %}
{% from "macros/cells.sql" import as_text, id_in, owner_of %}
{% from "hiding/macros.sql" import basket_text %}
with source_cells as (
    select distinct
        {% for cell in cells %}
        {% if not cell.column %}
        cast(null as varchar)
        {% elif cell.names_items %}
        {{ as_text(cell.column.name, cell.column) }}
        {% else %}
        {{ basket_text(id_in(cell.column), []) }}
        {% endif %}
            as {{ cell.name }},
        {% endfor %}
        {% if shape.layout == "long" %}
        {{ id_in(shape.item) }} as item_id,
        {% endif %}
        {{ owner_of(shape) }} as basket_id
    from {{ rows }}
    where {{ is_bought(shape) }}
)

select
    {% for cell in cells %}
    source_cells.{{ cell.name }},
    {% endfor %}
    lines.*
from {{ lines }} as lines
inner join source_cells
    on
        lines.basket_id = source_cells.basket_id
        {% if shape.layout == "long" %}
        and lines.item_id = source_cells.item_id
        {% endif %}
