-- The ratings that anyone gives, from the lowest up.
select distinct points from {{ ratings }}
order by points
limit {{ most }}
