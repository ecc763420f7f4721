with families as (select count(*) as size from {{ parents }} group by parent)

select coalesce(sum(size * (size - 1) // 2), 0) as pairs from families
