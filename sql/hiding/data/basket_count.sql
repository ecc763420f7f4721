select count(distinct {{ basket }}) as baskets from {{ lines }}
