-- One row per item of a profile, in the order of one small number for each profile.
select
    scenario,
    user_key,
    item_key,
    dense_rank() over (order by scenario, user_key) as profile_number
from {{ profiles }}
order by profile_number
