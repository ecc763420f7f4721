-- One row per id, with the key that stands for it in the run's other tables.
{% from "macros/ids.sql" import id_order %}
{% set kind = "user" if of_users else "item" %}
select
    cast(row_number() over (order by {{ id_order(kind ~ "_id") }}) as integer) as {{ kind }}_key,
    {{ kind }}_id
from {{ lines }}
group by {{ kind }}_id
