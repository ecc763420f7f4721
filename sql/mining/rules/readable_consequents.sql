-- One row per confident rule with this many items on its right.
{% from "macros/bits.sql" import toggled %}
{% from "mining/itemsets/macros.sql" import known_items, shown %}
select
    {{ shown("antecedent.items", labels) }} as antecedent,
    {{ shown("consequent.items", labels) }} as consequent,
    rules.count,
    rules.count / antecedent.count as confidence,
    antecedent.scenario,
    rules.itemset_key,
    rules.consequent_key
from {{ rules }} as rules
inner join {{ itemsets }} as antecedent
    on {{ toggled("rules.itemset_key", "rules.consequent_key") }} = antecedent.itemset_key
inner join {{ itemsets }} as consequent on rules.consequent_key = consequent.itemset_key
{{ known_items(labels) }}
