-- One row per rule: the best confidence among all the more general rules with its consequent.
{% from "macros/bits.sql" import toggled %}
select
    steps.antecedent_key,
    steps.consequent_key,
    {% if shorter %}
    max(greatest(whole.count / antecedent.count, shorter.confidence)) as confidence
    {% else %}
    max(whole.count / antecedent.count) as confidence
    {% endif %}
from {{ generalisations }} as steps
inner join {{ itemsets }} as antecedent on steps.general_key = antecedent.itemset_key
inner join {{ itemsets }} as whole
    on {{ toggled("steps.general_key", "steps.consequent_key") }} = whole.itemset_key
{% if shorter %}
inner join {{ shorter }} as shorter
    on steps.general_key = shorter.antecedent_key and steps.consequent_key = shorter.consequent_key
{% endif %}
group by steps.antecedent_key, steps.consequent_key
