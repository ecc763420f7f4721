-- One row per fake rating, with how many of its group's fakes rate the same item.
select
    scenario as group_key,
    peer_key as fake_key,
    peer_number,
    item_key,
    deviation,
    count(*) over (partition by scenario, item_key) as raters
from {{ fake_ratings }}
