select count(*) as open_rules, coalesce(max(need), 0) as greatest_need from {{ standings }}
where need > 0
