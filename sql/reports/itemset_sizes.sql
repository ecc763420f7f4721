-- One row per size of itemset.
select size, count(*) as itemsets
from {{ itemsets }}
group by size
order by size
