-- One row per scenario and rating of a probe.
select trials.scenario, probes.user_key, probes.item_key, probes.points
from {{ trials }} as trials
inner join {{ probes }} as probes on trials.probe_key = probes.user_key
