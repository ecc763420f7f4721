select count(*) as frequent_items, min(min_count) as least_min_count
from {{ item_counts }}
where count >= min_count
