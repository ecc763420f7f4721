select count(*) as leaks from {{ minable }}
where is_sensitive
