-- One row per edit, and per deleted item for the rows that have no basket.
--
-- A reader may count those rows as a basket, and one more can make a hidden rule minable again.
select basket_id, item_id, action from {{ edits }}
union all
select distinct null as basket_id, item_id, action from {{ edits }}
where action = 'delete'
