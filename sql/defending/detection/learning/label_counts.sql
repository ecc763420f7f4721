-- What the labels hold, and one user who is labelled both ways, if there is any.
with by_user as (
    select user_id, count(distinct label) as labels from {{ given }} group by user_id
)

select
    (select count(*) from by_user) as named_users,
    (select min(user_id) from by_user where labels > 1) as labelled_both_ways,
    count(case when is_fake then 1 end) as fakes
from {{ labels }}
