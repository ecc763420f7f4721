-- One row per parent scenario and rule that may be among the strongest of a variant.
select
    scenario,
    antecedent[1] as item_key,
    consequent[1] as other_key,
    cast(count as integer) as count
from {{ rules }}
