-- One row per number of baskets and method: how each figure moves when the two hidden items are
-- taken in the other order.
select
    forward.baskets,
    forward.method,
    reversed.altered_baskets - forward.altered_baskets as altered_baskets,
    reversed.hiding_failures - forward.hiding_failures as hiding_failures,
    reversed.lost_rules - forward.lost_rules as lost_rules,
    reversed.new_rules - forward.new_rules as new_rules
from {{ results }} as forward
inner join {{ results }} as reversed
    on forward.baskets = reversed.baskets and forward.method = reversed.method
where forward.hidden_items = 2 and not forward.is_reversed and reversed.is_reversed
