-- One row per scenario, with its number of training users.
select scenario, count(*) as baskets
from {{ cuts }}
group by scenario
