-- Each number of profiles that a target has, with those targets.
with sizes as (select target_key, max(profile) as profiles from {{ supplied }} group by target_key)

select profiles, list(target_key order by target_key) as targets
from sizes
group by profiles
order by profiles
