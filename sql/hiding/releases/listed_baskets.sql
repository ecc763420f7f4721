-- One row per basket, in order, with its items as text.
select list(cast(item_id as varchar)) as items from {{ lines }}
group by basket_id
order by basket_id
