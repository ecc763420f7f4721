select min(cast(item_id as varchar)) as name
from (
    select item_id from {{ matches }}
    group by item_id
    having count(distinct item_key) > 1
) as shared
