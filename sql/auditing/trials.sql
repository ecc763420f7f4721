-- One row per scenario and test user. Scenario 0 is the clean data, and stands for every target.
{% if batch %}
select batch.scenario, pairs.target_key, pairs.user_key, pairs.probe_key
from {{ batch }} as batch
inner join {{ pairs }} as pairs on batch.target_key = pairs.target_key
{% else %}
select 0 as scenario, target_key, user_key, probe_key from {{ pairs }}
{% endif %}
