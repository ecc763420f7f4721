-- One row per scenario and token that a probe holds.
select families.scenario, antecedents.item_key
from {{ antecedents }} as antecedents
cross join {{ families }} as families
