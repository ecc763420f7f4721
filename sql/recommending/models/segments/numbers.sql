-- One row per scenario and user, or scenario and item, with one small number to join it by.
{% set kind = "user" if of_users else "item" %}
select
    scenario,
    {{ kind }}_key,
    cast(row_number() over (order by scenario, {{ kind }}_key) as integer) as {{ kind }}_number
from {{ ratings }}
group by scenario, {{ kind }}_key
