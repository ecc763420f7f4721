-- One row per rule that reaches the thresholds, with the keys and counts of its two sides.
{% from "macros/bits.sql" import toggled %}
with rules as (
    {% for level in levels %}
    select itemset_key, consequent_key, count from {{ level }}
    {{ "union all" if not loop.last else "" }}
    {% endfor %}
)

select
    antecedent.scenario,
    antecedent.items as antecedent,
    consequent.items as consequent,
    rules.count,
    antecedent.count as antecedent_count,
    consequent.count as consequent_count,
    antecedent.baskets,
    antecedent.itemset_key as antecedent_key,
    rules.consequent_key
from rules
inner join {{ itemsets }} as antecedent
    on {{ toggled("rules.itemset_key", "rules.consequent_key") }} = antecedent.itemset_key
inner join {{ itemsets }} as consequent on rules.consequent_key = consequent.itemset_key
{% if min_lift %}
where
    cast(rules.count * antecedent.baskets as hugeint) * {{ min_lift.denominator }}
    >= cast(antecedent.count * consequent.count as hugeint) * {{ min_lift.numerator }}
{% endif %}
