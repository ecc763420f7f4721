-- One row per scenario and item that a fake holds.
select distinct batch.scenario, fakes.item_key
from {{ fakes }} as fakes
inner join {{ batch }} as batch on fakes.group_key = batch.group_key
where fakes.user_key <= batch.last_key
