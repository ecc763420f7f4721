-- One row per scenario and fake who holds anything, with how often the fake counts.
{% from "recommending/models/pairs/macros.sql" import basket_weight %}
with users as (
    select scenario as group_key, user_key, {{ basket_weight(weighting) }} as weight
    from {{ lines }}
    group by scenario, user_key
)

select families.scenario, families.parent, users.*
from users
inner join {{ families }} as families on users.group_key = families.group_key
where users.user_key <= families.last_key
