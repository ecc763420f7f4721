-- One row: the sensitive rules and the others, before hiding and after.
select
    target_rules as sensitive_before,
    hiding_failures as sensitive_after,
    other_rules as others_before,
    other_rules - lost_rules + new_rules as others_after,
    lost_rules,
    new_rules,
    edits,
    altered_baskets,
    baskets
from {{ side_effects }}
