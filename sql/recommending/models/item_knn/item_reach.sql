-- One row per item, with the working rows of all the items that it may be a neighbor of.
select items.scenario, items.item_key, count(*) * {{ heap }} as reach
from {{ similarities }} as similarities
inner join {{ items }} as items on similarities.peer_number = items.peer_number
group by items.scenario, items.item_key
