-- One row per rating of a probe, in the shape of the profiles that a recommender scores.
with probes as (select distinct probe_key, user_key, removed_key from {{ pairs }})

select 0 as scenario, probes.probe_key as user_key, ratings.item_key, ratings.points
from probes
inner join {{ test_ratings }} as ratings on probes.user_key = ratings.user_key
where ratings.item_key is distinct from probes.removed_key
