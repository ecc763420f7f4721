-- One row per probe, with its mean rating.
select user_key as probe_key, sum(points) / count(*) / {{ unit }} as mean_rating
from {{ probes }}
group by user_key
