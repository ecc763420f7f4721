select
    count(*) filter (where name = cast(item_id as varchar)) as unnamed,
    count(*) filter (where name = cast(item_id as varchar) and category is null) as unmatched
from {{ names }}
