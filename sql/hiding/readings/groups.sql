-- One row per value of --group-by that has a line of an item that may be deleted.
{% from "hiding/macros.sql" import mined_item, spelled %}
with deletable as (select unnest(consequent) as item_id from {{ secrets }})

select distinct lines.{{ group }} as group_id
from {{ every_line }} as lines
semi join deletable
    on {{ mined_item(spelled(column, spelling), has_ratings) }} = deletable.item_id
where lines.{{ group }} is not null
order by group_id
