select count(distinct item_key) as items from {{ ratings }}
