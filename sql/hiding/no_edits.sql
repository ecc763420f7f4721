-- One row per item that is deleted from a basket, or inserted into one.
select basket_id, item_id, 'delete' as action from {{ lines }}
where false
