-- One row per item whose count changed most.
select item_id, count_before, count_after
from {{ item_shifts }}
order by abs(count_after - count_before) desc, item_id asc
limit {{ most_rows }}
