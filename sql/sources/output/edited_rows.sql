-- One row per row of the source, after the edits.
select source_rows.*
from {{ rows }} as source_rows
anti join {{ edits }} as edits
    on source_rows.{{ basket }} = edits.basket_id and source_rows.{{ item }} = edits.item_id
    and edits.action = 'delete'
union all by name
select basket_id as {{ basket }}, item_id as {{ item }} from {{ edits }} where action = 'insert'
order by all
