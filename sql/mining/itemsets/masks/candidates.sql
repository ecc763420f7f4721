-- One row per candidate: a frequent itemset, extended by the last item of a later sibling.
--
-- `later_bits` prunes the items that were not frequent with the parent.
select
    itemset.itemset_key | sibling.item_code as itemset_key,
    itemset.itemset_key as parent_key,
    sibling.item_code,
    sibling.item_bit,
    sibling.later_bits,
    itemset.count as parent_count,
    itemset.implied
from {{ level }} as itemset
inner join {{ level }} as sibling on itemset.parent_key = sibling.parent_key
where itemset.item_bit < sibling.item_bit and itemset.is_open and sibling.is_open
