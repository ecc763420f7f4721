-- One row per candidate and distinct remainder of the baskets that hold it.
--
-- Equal remainders merge, which makes this a prefix tree in relational form.
select
    candidates.itemset_key,
    projections.rest & candidates.later_bits as rest,
    cast(sum(projections.weight) as bigint) as weight
from {{ projections }} as projections
inner join {{ candidates }} as candidates on projections.itemset_key = candidates.parent_key
where projections.rest & candidates.item_bit != 0
group by all
