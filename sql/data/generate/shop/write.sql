attach {{ path }} as shop (type duckdb, storage_version 'v1.4.0');  -- noqa: PRS

create table shop.main.order_lines as
select baskets.basket_id as order_id, items.item
from {{ baskets }} as baskets
inner join {{ items }} as items on baskets.item_id = items.item_id
order by order_id, items.item;

create table shop.main.ratings as
select ratings.user_id, items.item, ratings.rating
from {{ ratings }} as ratings
inner join {{ items }} as items on ratings.item_id = items.item_id
order by ratings.user_id, items.item;

comment on table shop.main.order_lines is {{ mark }};
comment on table shop.main.ratings is {{ mark }};
detach shop;
