-- One row per watched itemset: how many of the baskets that hold it may not be edited.
with holders as (
    select itemset, count(distinct basket) as baskets from {{ effects }}
    group by itemset
)

select itemsets.itemset, itemsets.count - coalesce(holders.baskets, 0) as baskets
from {{ itemsets }} as itemsets
left join holders on itemsets.itemset = holders.itemset
