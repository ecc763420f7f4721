select coalesce(max(need), 0) as need from {{ standings }}
