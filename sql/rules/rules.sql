-- One row per rule: baskets that hold the antecedent tend to hold the consequent.
select
    antecedent,
    consequent,
    count,
    count / baskets as support,
    count / antecedent_count as confidence,
    count * baskets / (antecedent_count * consequent_count) as lift
from {{ rules }}
