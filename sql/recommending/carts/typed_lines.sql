-- One row per item of the cart that was given on the spot, which has no id.
select distinct cast(null as integer) as basket_id, item_id
from (select unnest({{ typed }}) as item_id) as typed
