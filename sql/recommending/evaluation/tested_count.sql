with users as (
    select count(fold) as tested, count(*) as ratings
    from {{ split }}
    group by user_key
    having count(fold) > 0
)

select
    cast(coalesce(sum(tested), 0) as bigint) as tested,
    count(*) as users,
    count(*) filter (where ratings > tested) as returning_users
from users
