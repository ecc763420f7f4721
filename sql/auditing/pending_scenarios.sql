select scenario, target_key
from {{ scenarios }}
where
    campaign = {{ campaign_number }}
    and scenario not in (select scenario from {{ outcomes }} where model = {{ model }})
order by scenario
