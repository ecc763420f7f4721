-- One row per rule of the original data that gives a secret away. A named itemset has an empty
-- antecedent.
select
    antecedent,
    consequent,
    count,
    count / {{ baskets }} as support,
    count / nullif(antecedent_count, 0) as confidence,
    count * {{ baskets }} / nullif(antecedent_count * consequent_count, 0) as lift
from {{ minable }}
where is_sensitive
