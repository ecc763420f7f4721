select bool_or(basket_id is null and item_id is not null) as has_ownerless from {{ lines }}
