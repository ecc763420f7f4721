-- One row per rating of a user to predict for, with the size and the sum of the whole profile.
{% from "macros/pearson.sql" import summable %}
select
    scenario,
    user_key,
    cast(dense_rank() over (order by scenario, user_key) as integer) as profile_number,
    item_key,
    {{ summable("points", is_wide) }} as points,
    count(*) over profile as profile_size,
    {{ summable("sum(points) over profile", is_wide) }} as profile_total
from {{ profiles }}
window profile as (partition by scenario, user_key)
