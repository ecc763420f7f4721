-- The most exposed of the items that cannot be recommended yet.
--
-- If those are too few, the least liked of the others follow: a favourite is in the lists already.
select cast(exposure.item_id as varchar) as item_id
from {{ exposure }} as exposure
inner join {{ items }} as items on exposure.item_id = items.item_id
order by
    exposure.rank asc,
    case when exposure.safe_below = 0 then exposure.likes else -exposure.likes end asc,
    items.item_key asc
limit {{ count }}
