-- For each model, the fewest profiles that any of the searches needed.
select model, min(profiles) as profiles
from {{ smallest_attacks }}
group by model
order by model
