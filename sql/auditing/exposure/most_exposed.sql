-- The most exposed of the items that cannot be recommended yet.
select cast(exposure.item_id as varchar) as item_id
from {{ exposure }} as exposure
inner join {{ items }} as items on exposure.item_id = items.item_id
order by exposure.rank asc, exposure.likes desc, items.item_key asc
limit {{ count }}
