-- One row per item of the original data, the most frequent first.
{% from "macros/ids.sql" import id_order %}
select
    cast(row_number() over (order by count desc, {{ id_order("item_id") }}) as integer)
        as item_rank,
    item_id,
    count
from {{ item_counts }}
order by item_rank
