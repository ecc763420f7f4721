select scenario, campaign, target_key, profiles
from {{ scenarios }}
where
    (model is null or model = {{ model }})
    and scenario not in (select scenario from {{ outcomes }} where model = {{ model }})
order by scenario
