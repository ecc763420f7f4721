-- One row per rating, in the order of the batches, so that each batch reads only its own rows.
select batches.batch, profiles.*
from {{ profiles }} as profiles
inner join {{ batches }} as batches
    on profiles.scenario = batches.scenario and profiles.user_key = batches.user_key
order by batches.batch
