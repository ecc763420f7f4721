-- One row per basket and item in it.
select distinct {{ basket }} as basket_id, {{ item }} as item_id
from {{ rows }}
where {{ basket }} is not null and {{ item }} is not null
