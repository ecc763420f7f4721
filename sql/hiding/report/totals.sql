select hidden_rules, lost_rules, new_rules, other_rules, altered_baskets, edits
from {{ side_effects }}
