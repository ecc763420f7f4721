-- One row per row of the source that no edit deletes, however the row spells its ids.
{% from "macros/cells.sql" import id_in, owner_of %}
with deletions as (
    select basket_id as robustsql_basket, item_id as robustsql_item
    from {{ edits }}
    where action = 'delete'
)

select source_rows.*
from {{ rows }} as source_rows
anti join deletions
    on
        {{ owner_of(shape) }} is not distinct from robustsql_basket
        and {{ id_in(shape.item) }} = robustsql_item
