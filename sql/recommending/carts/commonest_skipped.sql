select cast(item_id as varchar) as item
from {{ skipped }}
group by item_id
order by count(*) desc, item asc
limit {{ most }}
