select count, count / baskets as support
from {{ item_counts }}
order by support desc, count desc
limit 1
