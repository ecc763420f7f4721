-- One row per basket and item to delete from it: all but a share of each item's, by lot.
select holdings.basket_id, holdings.item_id
from {{ holdings }} as holdings
inner join {{ shares }} as shares on holdings.item_id = shares.item_id
where holdings.is_free
qualify
    row_number() over (partition by holdings.item_id order by holdings.lot)
    > shares.share * count(*) over (partition by holdings.item_id)
