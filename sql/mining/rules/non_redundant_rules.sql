-- One row per rule that is more confident than every more general rule.
with best_general as (
    {% for level in levels %}
    select antecedent_key, consequent_key, confidence from {{ level }}
    {{ "union all" if not loop.last else "" }}
    {% endfor %}
)

select rules.*
from {{ rules }} as rules
left join best_general
    on
        rules.antecedent_key = best_general.antecedent_key
        and rules.consequent_key = best_general.consequent_key
where rules.count / rules.antecedent_count > coalesce(best_general.confidence, -1)
