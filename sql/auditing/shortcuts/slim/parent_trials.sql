-- One row per parent scenario and probe of any of its family.
select distinct families.parent as scenario, trials.probe_key
from {{ trials }} as trials
inner join {{ families }} as families on trials.scenario = families.scenario
