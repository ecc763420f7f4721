-- One row per confident rule whose right side joins two confident ones that are an item shorter.
--
-- Moving an item to the right never raises confidence, so no other rule can qualify.
{% from "macros/bits.sql" import toggled %}
{% from "macros/exact.sql" import at_least %}
with candidates as (
    select
        rule.itemset_key,
        {{ toggled("rule.consequent_key", "sibling.item_code") }} as consequent_key,
        rule.consequent_key as parent_key,
        sibling.item_key,
        sibling.item_code,
        rule.count
    from {{ shorter }} as rule
    inner join {{ shorter }} as sibling
        on rule.itemset_key = sibling.itemset_key and rule.parent_key = sibling.parent_key
    where rule.item_key < sibling.item_key
)

select candidates.*
from candidates
inner join {{ itemsets }} as antecedent
    on {{ toggled("candidates.itemset_key", "candidates.consequent_key") }} = antecedent.itemset_key
where {{ at_least("candidates.count", "antecedent.count", min_confidence) }}
{% if most_rows %}
limit {{ most_rows }}
{% endif %}
