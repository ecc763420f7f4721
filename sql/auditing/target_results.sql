-- One row per model and attack on one target.
{% from "auditing/macros.sql" import cell, measures %}
select {{ cell() }}, target_id, {{ measures(item_count) }}, count(*) as test_users
from {{ hits }}
group by {{ cell() }}, target_id
