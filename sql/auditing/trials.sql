-- One row per scenario and test user. Scenario 0 is the clean data, and stands for every target.
{% if batch %}
select batch.scenario, batch.group_key, pairs.target_key, pairs.user_key, pairs.probe_key
from {{ batch }} as batch
inner join {{ pairs }} as pairs on batch.target_key = pairs.target_key
where case when batch.aims_at_segment then pairs.is_in_segment else pairs.is_general end
{% else %}
select 0 as scenario, target_key, user_key, probe_key from {{ pairs }}
{% endif %}
