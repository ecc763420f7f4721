-- One row per line that could be deleted, numbered in the order of the ids.
{% from "macros/ids.sql" import id_order %}
with deletable as (select unnest(consequent) as item_id from {{ secrets }})

select
    lines.basket_id,
    lines.item_id,
    cast(dense_rank() over (order by {{ id_order("lines.basket_id") }}) as integer) as basket,
    cast(row_number() over (
        order by {{ id_order("lines.basket_id") }}, cast(lines.item_id as varchar)
    ) as integer) as deletion
from {{ lines }} as lines
semi join deletable on lines.item_id = deletable.item_id
{% if fixed %}
anti join {{ fixed }} as fixed on lines.basket_id = fixed.basket_id
{% endif %}
