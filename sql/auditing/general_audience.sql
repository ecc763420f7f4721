-- One row per target and test user on whom its attack is measured.
{% from "auditing/attacks/macros.sql" import keys_as %}
with targets as ({{ keys_as("target_key", targets) }})

select targets.target_key, test_users.user_key
from targets
cross join {{ test_users }} as test_users
where test_users.for_all_attacks
