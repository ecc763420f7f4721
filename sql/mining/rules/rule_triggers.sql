-- One row per item on the left of a rule that suggests one item. Join carts to it on item_id:
-- a rule fires for a cart that matches antecedent_size of its rows.
select
    {{ "group_id," if is_grouped else "" }}
    unnest(antecedent) as item_id,
    antecedent,
    len(antecedent) as antecedent_size,
    consequent[1] as suggested_id,
    confidence,
    lift
from {{ rules }}
where len(consequent) = 1
