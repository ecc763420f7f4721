-- One row per model, or per model and attack: the sizes at which the attacker got furthest.
{% from "reports/macros.sql" import harm %}
select *, {{ harm() }} as harm
from {{ results }}
qualify row_number() over (
    partition by model{{ ", attack" if per_attack else "" }}
    order by harm desc, attack_size asc, attack asc, filler_size asc
) = 1
order by harm desc, model asc, attack asc
