-- How many fake ids stand out: numbers outside the range of the real ones, or marked as fake.
{% from "data/new_users/macros.sql" import id_number, id_range %}
with bounds as (
    {{ id_range(users) }}
),

names as (select cast(user_id as varchar) as name from {{ fake_users }})

select count(*) as outlying
from names
cross join bounds
where {{ id_number("name") }} not between lowest and highest or name like '%-fake-%'
