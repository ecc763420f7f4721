select scenario, count(*) - count(user_id) as unnamed
from {{ accounts }}
group by scenario
order by scenario
