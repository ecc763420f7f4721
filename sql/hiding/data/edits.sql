-- One row per item that was deleted from a basket, or inserted into one. With ratings, a basket is
-- a user.
select basket_id, item_id, action from {{ edits }}
order by basket_id, item_id
