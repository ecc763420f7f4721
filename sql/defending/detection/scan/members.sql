-- One row per lead and look-alike user who backs its item.
select distances.lead_key, distances.user_key
from {{ distances }} as distances
inner join {{ circles }} as circles on distances.lead_key = circles.lead_key
where distances.is_backer and distances.distance <= circles.reach
