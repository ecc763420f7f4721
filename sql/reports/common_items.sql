-- One row per item that the most baskets hold.
select item_id, cast(sum(count) as bigint) as baskets
from {{ item_supports }}
group by item_id
order by baskets desc, item_id asc
limit {{ most_rows }}
