with counts as (select count(*) as items from {{ changed }} group by scenario)

select coalesce(max(items), 0) as most_items from counts
