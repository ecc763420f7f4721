-- How many fake ids stand out: numbers outside the range of the real ones, or marked as fake.
{% from "attacks/macros.sql" import id_range %}
with bounds as (
    {{ id_range(users) }}
),

names as (select cast(user_id as varchar) as name from {{ fake_users }})

select count(*) as outlying
from names
cross join bounds
where try_cast(name as double) not between lowest and highest or name like '%-fake-%'
