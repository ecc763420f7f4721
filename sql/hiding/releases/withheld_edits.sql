-- One row per line that an earlier release may have deleted, and that this one leaves out too.
select absent.basket_id, absent.item_id, 'delete' as action
from {{ absent }} as absent
semi join {{ deletable }} as deletable on absent.item_id = deletable.item_id
