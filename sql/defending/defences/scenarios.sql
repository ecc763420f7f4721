-- Each scenario, with its number of items.
select scenario, count(distinct item_key) as items
from {{ ratings }}
group by scenario
order by scenario
