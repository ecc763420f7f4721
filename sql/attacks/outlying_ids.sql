-- How many fake ids are numbers outside the range of the real ones.
select count(*) as outlying
from {{ fake_users }}
cross join (
    select
        min(try_cast(cast(user_id as varchar) as double)) as lowest,
        max(try_cast(cast(user_id as varchar) as double)) as highest
    from {{ users }}
) as bounds
where try_cast(cast(user_id as varchar) as double) not between lowest and highest
