-- How many baskets the head of a typical candidate has.
select coalesce(median(items.count), 0) as baskets
from {{ candidates }} as candidates
inner join {{ level }} as level on candidates.parent_key = level.itemset_key
inner join {{ items }} as items on level.head_rank = items.item_rank
