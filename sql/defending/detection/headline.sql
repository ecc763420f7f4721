-- How many users are flagged, and the items with the strongest evidence of an attack.
select
    (select count(*) from {{ suspects }} where is_flagged) as flagged,
    list(cast(item_id as varchar) order by evidence desc, item_id asc)[:{{ most_items }}] as items
from {{ attacked_items }}
