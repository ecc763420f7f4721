-- One row per item, with the items whose scores it adds to, and its weight on each.
select
    scenario,
    neighbor_key,
    list(item_key order by item_key) as item_keys,
    list(weight order by item_key) as weights
from {{ weights }}
group by scenario, neighbor_key
