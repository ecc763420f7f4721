-- How a wide table most often writes that an item is absent, and that it is present.
{% from "macros/cell_values.sql" import is_filled %}
{% from "macros/cells.sql" import texts_of %}
with spellings as (
    select cell, count(*) as copies
    from (select unnest({{ texts_of(shape.item_columns) }}) as cell from {{ rows }})
    group by cell
),

read as (
    select *, {{ is_filled("cell", shape) }} as is_filled from spellings
)

select
    first(cell order by copies desc, cell asc) filter (where not is_filled) as absent,
    first(cell order by copies desc, cell asc) filter (where is_filled) as present
from read
