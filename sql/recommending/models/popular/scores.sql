-- One row per profile and unrated item that anyone rated.
{% from "macros/scores.sql" import same_pair %}
with users as (
    select distinct scenario, user_key from {{ profiles }}
),

offers as (
    select users.scenario, users.user_key, items.item_key, items.score, items.leaning
    {% if wanted %}
    from {{ wanted }} as wanted
    inner join users on wanted.scenario = users.scenario and wanted.user_key = users.user_key
    inner join {{ popularity }} as items
        on wanted.scenario = items.scenario and wanted.item_key = items.item_key
    {% else %}
    from users
    inner join {{ popularity }} as items on users.scenario = items.scenario
    {% endif %}
)

select offers.*
from offers as offers
anti join {{ profiles }} as profiles on {{ same_pair("offers", "profiles") }}
