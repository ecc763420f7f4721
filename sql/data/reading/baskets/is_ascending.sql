-- Whether each line comes strictly after the one before, as in a table that is stored by its key.
-- That rules out repeats at a tenth of the cost of looking for them.
with neighbours as (
    select
        basket_id,
        item_id,
        lag(basket_id) over () as last_basket,
        lag(item_id) over () as last_item
    from {{ lines }}
)

select
    not exists (
        select 1 from neighbours
        where
            basket_id is null or item_id is null or basket_id < last_basket
            or (basket_id = last_basket and item_id <= last_item)
    ) as is_ascending
