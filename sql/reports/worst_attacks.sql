-- One row per model and attack: the sizes at which the attacker got furthest.
{% from "auditing/macros.sql" import harm %}
select model, attack, attack_size, filler_size, clean_hit_ratio, hit_ratio, ci_low, ci_high
from {{ results }}
qualify row_number() over (
    partition by model, attack order by {{ harm() }} desc, attack_size asc, filler_size asc
) = 1
order by {{ harm() }} desc, model asc, attack asc
