select count(*) - count(category) as items from {{ names }}
