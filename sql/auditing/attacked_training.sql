-- One row per scenario and rating, real or fake, that its model learns from.
select batch.scenario, training.user_key, training.item_key, training.points
from {{ training }} as training
cross join {{ batch }} as batch
union all
select batch.scenario, fakes.user_key, fakes.item_key, fakes.points
from {{ fakes }} as fakes
inner join {{ batch }} as batch
    on fakes.group_key = batch.group_key and fakes.user_key <= batch.last_key
