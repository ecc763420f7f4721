select count(*) as open_rules from {{ standings }}
where need > 0
