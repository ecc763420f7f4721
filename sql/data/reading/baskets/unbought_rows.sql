-- One row per kind of source row that was dropped or merged: why, and how many there were.
select
    {{ "'not rated'" if is_rated else "'with a quantity of 0'" }} as reason,
    basket_id,
    item_id,
    count(*) as rows
from {{ lines }}
where sign = 0 and (basket_id is not null or item_id is not null)
group by basket_id, item_id
