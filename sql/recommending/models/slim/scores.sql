-- One row per profile and item on which it has weight, with the sum of those weights.
{% from "macros/scores.sql" import rounded, same_pair %}
with sums as (
    select scenario, user_key, item_key, {{ rounded("sum(weight)") }} as score
    from {{ terms }}
    group by scenario, user_key, item_key
)

select sums.*, sums.score as leaning
from sums as sums
{% if held %}
anti join {{ held }} as held on {{ same_pair("sums", "held") }}
{% endif %}
