-- One row per rating of a probe, with each group of fakes that it meets as a scenario.
with pairs as (select distinct group_key, probe_key from {{ trials }})

select pairs.group_key as scenario, probes.user_key, probes.item_key, probes.points
from {{ probes }} as probes
inner join pairs on probes.user_key = pairs.probe_key
