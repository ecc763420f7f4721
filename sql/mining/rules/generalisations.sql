-- One row per rule with this many items on its left, and each rule with one of them left out.
with rules as (
    select antecedent_key, consequent_key from {{ rules }}
    where len(antecedent) = {{ size }}
    {% if longer %}
    union
    select general_key as antecedent_key, consequent_key from {{ longer }}
    {% endif %}
)

select rules.antecedent_key, rules.consequent_key, links.subset_key as general_key
from rules
inner join {{ subset_links }} as links on rules.antecedent_key = links.itemset_key
