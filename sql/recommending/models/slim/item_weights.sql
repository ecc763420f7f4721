-- One row per item that a profile may hold, and item whose score gains this weight if it does.
-- Every profile gains a weight that has no held_id.
select held.item_id as held_id, items.item_id, weights.weight
from {{ weights }} as weights
left join {{ items }} as held on weights.neighbor_key = held.item_key
inner join {{ items }} as items on weights.item_key = items.item_key
order by weights.neighbor_key, weights.item_key
