select count(distinct basket_id) as baskets from {{ lines }}
