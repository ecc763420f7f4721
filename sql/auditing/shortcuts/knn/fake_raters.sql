-- One row per scenario and fake rating.
select batch.scenario, fakes.peer_number, fakes.item_key, fakes.deviation
from {{ fake_ratings }} as fakes
inner join {{ batch }} as batch on fakes.scenario = batch.group_key
where fakes.peer_key <= batch.last_key
