-- One row per item and item that shares a basket with it, in both directions.
select item_number, other_number, count from {{ half }}
union all
select other_number as item_number, item_number as other_number, count
from {{ half }}
where other_number != item_number
