-- One row per rating of a probe, with each of its targets as a scenario.
with pairs as (select distinct target_key, probe_key from {{ trials }})

select pairs.target_key as scenario, probes.user_key, probes.item_key, probes.points
from {{ probes }} as probes
inner join pairs on probes.user_key = pairs.probe_key
