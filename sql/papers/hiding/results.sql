-- One row per number of baskets, method and order of hidden items. `seconds` includes the mining
-- before and after. Failures are a share of the rules to hide; lost and new rules, of all rules.
select
    baskets,
    {{ method }} as method,
    len({{ items }}) as hidden_items,
    {{ is_reversed }} as is_reversed,
    {{ items }} as items,
    {{ seconds }} as seconds,
    altered_baskets / baskets as altered_share,
    hiding_failures / nullif(target_rules, 0) as failure_share,
    lost_rules / nullif(target_rules + other_rules, 0) as lost_share,
    new_rules / nullif(target_rules + other_rules, 0) as new_share,
    target_rules + other_rules as rules,
    target_rules,
    edits,
    altered_baskets,
    hiding_failures,
    lost_rules,
    new_rules
from {{ side_effects }}
